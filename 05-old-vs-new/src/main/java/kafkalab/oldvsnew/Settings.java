package kafkalab.oldvsnew;

import java.util.HashMap;
import java.util.Map;
import kafkalab.support.GroupMode;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.serialization.StringDeserializer;

/** The settings of today's consumers in this lesson. Each call returns a new map, which the caller may change. */
public final class Settings {
    private Settings() {}

    /** What every kind of consumer takes. */
    public static Map<String, Object> forText(Map<String, Object> connection) {
        Map<String, Object> config = new HashMap<>(connection);
        config.put(ConsumerConfig.KEY_DESERIALIZER_CLASS_CONFIG, StringDeserializer.class.getName());
        config.put(ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG, StringDeserializer.class.getName());
        // These two only make the lesson quick. The defaults, 500 ms and 100 ms, suit production.
        config.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 10);
        config.put(ConsumerConfig.RETRY_BACKOFF_MS_CONFIG, 10);
        return config;
    }

    public static Map<String, Object> withoutGroup(Map<String, Object> connection) {
        Map<String, Object> config = forText(connection);
        config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest"); // The old consumer calls it "smallest".
        config.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        return config;
    }

    public static Map<String, Object> inGroup(Map<String, Object> connection, GroupMode mode, String group) {
        Map<String, Object> config = withoutGroup(connection);
        config.putAll(mode.settings());
        config.put(ConsumerConfig.GROUP_ID_CONFIG, group);
        config.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        return config;
    }
}
