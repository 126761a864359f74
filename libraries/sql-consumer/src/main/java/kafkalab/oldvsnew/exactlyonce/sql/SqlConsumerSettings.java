package kafkalab.oldvsnew.exactlyonce.sql;

import static org.apache.kafka.clients.consumer.ConsumerConfig.AUTO_OFFSET_RESET_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.GROUP_ID_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.ISOLATION_LEVEL_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.RETRY_BACKOFF_MS_CONFIG;

import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;

/** The user's consumer settings, checked, and split into what Kafka gets and what {@link SqlConsumer} acts on. */
record SqlConsumerSettings(Map<String, Object> forKafka, String group, Start start, Duration firstBackoff) {
    /** Where a partition with no row starts. */
    enum Start {
        EARLIEST,
        LATEST,
        NONE
    }

    static SqlConsumerSettings of(Map<String, ?> config) {
        String group = text(config, GROUP_ID_CONFIG, "");
        if (group.isEmpty()) {
            throw new ConfigException("Set group.id: it names the group's rows in kafka_offsets.");
        }
        if (!text(config, ENABLE_AUTO_COMMIT_CONFIG, "false").equalsIgnoreCase("false")) {
            throw new ConfigException("Remove enable.auto.commit: offsets are committed in the SQL transaction.");
        }
        Map<String, Object> forKafka = new HashMap<>(config);
        forKafka.put(ENABLE_AUTO_COMMIT_CONFIG, false);
        // With any other value, Kafka answers a stored offset that is out of range by jumping, in silence.
        forKafka.put(AUTO_OFFSET_RESET_CONFIG, "none");
        // Kafka's default also delivers the records of aborted transactions.
        forKafka.putIfAbsent(ISOLATION_LEVEL_CONFIG, "read_committed");
        long backoff = (Long) ConfigDef.parseType(
                RETRY_BACKOFF_MS_CONFIG, text(config, RETRY_BACKOFF_MS_CONFIG, "100"), ConfigDef.Type.LONG);
        return new SqlConsumerSettings(forKafka, group, start(config), Duration.ofMillis(backoff));
    }

    private static Start start(Map<String, ?> config) {
        String reset = text(config, AUTO_OFFSET_RESET_CONFIG, "earliest");
        try {
            return Start.valueOf(reset.toUpperCase(Locale.ROOT));
        } catch (IllegalArgumentException e) {
            throw new ConfigException(AUTO_OFFSET_RESET_CONFIG, reset, "use earliest, latest or none");
        }
    }

    private static String text(Map<String, ?> config, String key, String otherwise) {
        return Objects.toString(config.get(key), otherwise).trim();
    }
}
