package kafkalab.oldvsnew.exactlyonce;

import java.util.Map;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.serialization.StringDeserializer;

/** The consumer settings that these experiments start from. Each call returns a new map. */
public final class Settings {
    private Settings() {}

    /** What every kind of consumer takes. */
    public static Map<String, Object> forText(Lab lab) {
        Map<String, Object> config = lab.connection();
        config.put(ConsumerConfig.KEY_DESERIALIZER_CLASS_CONFIG, StringDeserializer.class.getName());
        config.put(ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG, StringDeserializer.class.getName());
        // These two only make the lesson quick. The defaults, 500 ms and 100 ms, suit production.
        config.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 20);
        config.put(ConsumerConfig.RETRY_BACKOFF_MS_CONFIG, 10);
        return config;
    }

    public static Map<String, Object> inGroup(Lab lab, GroupMode mode, String group) {
        Map<String, Object> config = forText(lab);
        config.putAll(mode.settings());
        config.put(ConsumerConfig.GROUP_ID_CONFIG, group);
        config.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        config.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        return config;
    }
}
