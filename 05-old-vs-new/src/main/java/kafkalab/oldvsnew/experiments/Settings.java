package kafkalab.oldvsnew.experiments;

import java.util.HashMap;
import java.util.Map;
import kafkalab.support.GroupMode;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.serialization.StringDeserializer;

/** The settings of today's consumer in these experiments. Each call returns a new map, which the caller may change. */
final class Settings {
    private Settings() {}

    static Map<String, Object> withoutGroup(Map<String, Object> connection) {
        Map<String, Object> config = new HashMap<>(connection);
        config.put(ConsumerConfig.KEY_DESERIALIZER_CLASS_CONFIG, StringDeserializer.class);
        config.put(ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG, StringDeserializer.class);
        config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest"); // The old consumer calls it "smallest".
        // These two only make the lesson quick. The defaults, 500 ms and 100 ms, suit production.
        config.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 10);
        config.put(ConsumerConfig.RETRY_BACKOFF_MS_CONFIG, 10);
        return config;
    }

    static Map<String, Object> inGroup(Map<String, Object> connection, GroupMode mode, String group) {
        Map<String, Object> config = withoutGroup(connection);
        config.putAll(mode.settings());
        config.put(ConsumerConfig.GROUP_ID_CONFIG, group);
        config.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        return config;
    }
}
