package kafkalab.threads.experiments;

import java.util.Map;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.serialization.StringDeserializer;

/** The consumer settings that this lesson's experiments start from. */
public final class Settings {
    private Settings() {}

    /** For a new group that reads text. */
    public static Map<String, Object> newGroup(Lab lab, GroupMode mode) {
        Map<String, Object> config = lab.connection();
        config.putAll(mode.settings());
        config.put(ConsumerConfig.GROUP_ID_CONFIG, lab.group("threads"));
        config.put(ConsumerConfig.KEY_DESERIALIZER_CLASS_CONFIG, StringDeserializer.class);
        config.put(ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG, StringDeserializer.class);
        config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        config.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        // Closing waits for the fetch in flight, which the broker holds for 500 ms by default.
        config.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 50);
        // Joining a group takes a retry or two. The default wait before each is 100 ms.
        config.put(ConsumerConfig.RETRY_BACKOFF_MS_CONFIG, 20);
        return config;
    }

    public static String groupId(Map<String, Object> config) {
        return String.valueOf(config.get(ConsumerConfig.GROUP_ID_CONFIG));
    }
}
