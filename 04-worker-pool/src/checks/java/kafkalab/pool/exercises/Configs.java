package kafkalab.pool.exercises;

import java.util.Map;
import kafkalab.support.Lab;
import org.apache.kafka.clients.consumer.ConsumerConfig;

/** The consumer settings that the checks start from. */
final class Configs {
    private Configs() {}

    static Map<String, Object> inGroup(Lab lab, String group) {
        Map<String, Object> config = lab.connection();
        config.put(ConsumerConfig.GROUP_ID_CONFIG, group);
        config.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        // Closing waits for the fetch that is under way. The default is 500 ms.
        config.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 20);
        return config;
    }
}
