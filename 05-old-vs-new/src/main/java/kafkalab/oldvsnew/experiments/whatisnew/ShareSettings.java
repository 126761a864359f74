package kafkalab.oldvsnew.experiments.whatisnew;

import java.util.List;
import java.util.Map;
import kafkalab.support.ConsumerSettings;
import kafkalab.support.Deadline;
import kafkalab.support.Lab;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.errors.TopicExistsException;

/** The settings of a share group, some of which live on the broker. */
public final class ShareSettings {
    private static final String STATE_TOPIC = "__share_group_state";

    private ShareSettings() {}

    /** Sets up a group on the broker, and returns the settings for its members. */
    public static ConsumerSettings forGroup(Lab lab, String group) {
        lab.requireLabBroker("needs share groups with quick heartbeats");
        createStateTopic(lab);
        // Where to start is a setting of the group, not of the client. The default is latest.
        lab.groups().configure(group, Map.of("share.auto.offset.reset", "earliest"));
        return lab.settings()
                .quick()
                .text()
                .with(ConsumerConfig.GROUP_ID_CONFIG, group)
                // In the default mode, implicit, the next poll accepts all that the last one returned.
                .with(ConsumerConfig.SHARE_ACKNOWLEDGEMENT_MODE_CONFIG, "explicit");
    }

    /** Only makes the lesson quick. The broker would create it for the first share group, and then back off for 2 s. */
    private static void createStateTopic(Lab lab) {
        NewTopic topic = new NewTopic(STATE_TOPIC, 1, (short) 1);
        try {
            Deadline.get(
                    "topic " + STATE_TOPIC + " to be created",
                    lab.admin().createTopics(List.of(topic)).all());
        } catch (TopicExistsException expected) {
            // An earlier group has made it.
        }
        lab.topics().awaitReady(STATE_TOPIC, 1);
    }
}
