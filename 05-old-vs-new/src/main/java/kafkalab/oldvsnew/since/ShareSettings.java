package kafkalab.oldvsnew.since;

import java.util.Map;
import kafkalab.oldvsnew.Settings;
import kafkalab.support.Lab;
import org.apache.kafka.clients.consumer.ConsumerConfig;

/** The settings of a share group, some of which live on the broker. */
public final class ShareSettings {
    private ShareSettings() {}

    /** Sets up a group on the broker, and returns the settings for its members. */
    public static Map<String, Object> forGroup(Lab lab, String group) {
        lab.requireLabBroker("needs share groups with quick heartbeats");
        // Where to start is a setting of the group, not of the client. The default is latest.
        lab.groups().configure(group, Map.of("share.auto.offset.reset", "earliest"));
        Map<String, Object> config = Settings.forText(lab.connection());
        config.put(ConsumerConfig.GROUP_ID_CONFIG, group);
        // In the default mode, implicit, the next poll accepts all that the last one returned.
        config.put(ConsumerConfig.SHARE_ACKNOWLEDGEMENT_MODE_CONFIG, "explicit");
        return config;
    }
}
