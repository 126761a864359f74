package kafkalab.subscribe;

import java.util.Map;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.serialization.StringDeserializer;

/** The consumer settings that the experiments start from. Each call returns a new map, which the caller may change. */
public final class Settings {
    private Settings() {}

    /** For a consumer that has no group: it can use {@code assign}, but neither subscribe nor commit. */
    public static Map<String, Object> withoutGroup(Lab lab, GroupMode mode) {
        Map<String, Object> config = lab.connection();
        config.putAll(mode.settings());
        config.put(ConsumerConfig.KEY_DESERIALIZER_CLASS_CONFIG, StringDeserializer.class);
        config.put(ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG, StringDeserializer.class);
        // The default, latest, skips what was sent before the consumer came. See late-subscriber.
        config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        // By default, asking for a misspelt topic creates it.
        config.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        // These two only make the lesson quick. The defaults, 500 ms and 100 ms, suit production.
        config.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 10);
        config.put(ConsumerConfig.RETRY_BACKOFF_MS_CONFIG, 10);
        return config;
    }

    public static Map<String, Object> inGroup(Lab lab, GroupMode mode, String group) {
        Map<String, Object> config = withoutGroup(lab, mode);
        config.put(ConsumerConfig.GROUP_ID_CONFIG, group);
        // The default, true, can commit records that were never processed. See auto-commit.
        config.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        return config;
    }
}
