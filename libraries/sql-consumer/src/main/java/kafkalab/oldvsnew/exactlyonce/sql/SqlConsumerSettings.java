package kafkalab.oldvsnew.exactlyonce.sql;

import static org.apache.kafka.clients.consumer.ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.AUTO_OFFSET_RESET_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.GROUP_ID_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.ISOLATION_LEVEL_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.MAX_POLL_INTERVAL_MS_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.RETRY_BACKOFF_MS_CONFIG;
import static org.apache.kafka.common.config.ConfigDef.Importance.HIGH;

import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.CaseInsensitiveValidString;
import org.apache.kafka.common.config.ConfigDef.Range;
import org.apache.kafka.common.config.ConfigException;
import org.jspecify.annotations.Nullable;

/**
 * The user's consumer settings, checked, and split into what Kafka gets and what {@link SqlConsumer} acts on.
 *
 * @param groupAsWritten differs from {@code group} if it is a placeholder such as {@code ${file:...}}
 */
record SqlConsumerSettings(
        Map<String, Object> forKafka,
        String group,
        String groupAsWritten,
        Start start,
        KafkaOffsets kafkaOffsets,
        IsolationLevel isolation,
        Duration firstBackoff,
        Duration transactionTimeout) {
    /** Where a partition with no row starts. */
    enum Start {
        EARLIEST,
        LATEST,
        NONE
    }

    /** What it means if a partition with no row has an offset in Kafka. */
    enum KafkaOffsets {
        UNDECIDED,
        RESUME,
        IGNORE
    }

    private static final int LEAST_TRANSACTION_TIMEOUT_MS = 30_000;

    /** The settings that are read here. Kafka's own parser reads them, so that it resolves their placeholders. */
    private static final ConfigDef READ_HERE = new ConfigDef()
            .define(GROUP_ID_CONFIG, ConfigDef.Type.STRING, "", HIGH, "")
            .define(ENABLE_AUTO_COMMIT_CONFIG, ConfigDef.Type.BOOLEAN, false, HIGH, "")
            .define(
                    AUTO_OFFSET_RESET_CONFIG,
                    ConfigDef.Type.STRING,
                    "earliest",
                    CaseInsensitiveValidString.in("earliest", "latest", "none"),
                    HIGH,
                    "")
            .define(
                    ISOLATION_LEVEL_CONFIG,
                    ConfigDef.Type.STRING,
                    "read_committed",
                    CaseInsensitiveValidString.in("read_committed", "read_uncommitted"),
                    HIGH,
                    "")
            .define(RETRY_BACKOFF_MS_CONFIG, ConfigDef.Type.LONG, 100L, Range.atLeast(0), HIGH, "")
            .define(MAX_POLL_INTERVAL_MS_CONFIG, ConfigDef.Type.INT, 300_000, HIGH, "");

    static SqlConsumerSettings of(
            Map<String, ?> config,
            boolean readUncommitted,
            KafkaOffsets kafkaOffsets,
            @Nullable Duration transactionTimeout) {
        Map<String, Object> forKafka = new HashMap<>(config);
        forKafka.values().removeIf(Objects::isNull);
        AbstractConfig resolved = new AbstractConfig(READ_HERE, new HashMap<>(forKafka), false);
        refuseWhatIsUnsafe(resolved, readUncommitted);
        String group = resolved.getString(GROUP_ID_CONFIG);
        IsolationLevel isolation = readUncommitted ? IsolationLevel.READ_UNCOMMITTED : IsolationLevel.READ_COMMITTED;

        forKafka.put(GROUP_ID_CONFIG, group);
        forKafka.put(ENABLE_AUTO_COMMIT_CONFIG, false);
        // With any other value, Kafka answers a stored offset that is out of range by jumping, in silence.
        forKafka.put(AUTO_OFFSET_RESET_CONFIG, "none");
        forKafka.put(ISOLATION_LEVEL_CONFIG, isolation.toString());
        // By default a misspelt topic is created, and the consumer looks healthy on it for ever.
        forKafka.putIfAbsent(ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        int pollInterval = Math.max(resolved.getInt(MAX_POLL_INTERVAL_MS_CONFIG), LEAST_TRANSACTION_TIMEOUT_MS);
        return new SqlConsumerSettings(
                forKafka,
                group,
                String.valueOf(config.get(GROUP_ID_CONFIG)).trim(),
                Start.valueOf(resolved.getString(AUTO_OFFSET_RESET_CONFIG).toUpperCase(Locale.ROOT)),
                kafkaOffsets,
                isolation,
                Duration.ofMillis(resolved.getLong(RETRY_BACKOFF_MS_CONFIG)),
                Objects.requireNonNullElse(transactionTimeout, Duration.ofMillis(pollInterval)));
    }

    private static void refuseWhatIsUnsafe(AbstractConfig config, boolean readUncommitted) {
        if (config.getString(GROUP_ID_CONFIG).isEmpty()) {
            throw new ConfigException("Set group.id: it names the group's rows in kafka_offsets.");
        }
        if (config.getBoolean(ENABLE_AUTO_COMMIT_CONFIG)) {
            throw new ConfigException("Remove enable.auto.commit: offsets are committed in the SQL transaction.");
        }
        if (!readUncommitted && config.getString(ISOLATION_LEVEL_CONFIG).equalsIgnoreCase("read_uncommitted")) {
            throw new ConfigException("isolation.level=read_uncommitted would apply the records of aborted"
                    + " transactions. Spring Boot adds it unasked: set"
                    + " spring.kafka.consumer.isolation-level=read_committed. If you do want those records, call"
                    + " SqlConsumer.builder(...).readUncommitted().");
        }
    }
}
