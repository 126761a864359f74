package kafkalab.oldvsnew.exactlyonce.sql;

import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import kafkalab.oldvsnew.exactlyonce.sql.SqlConsumerSettings.KafkaOffsets;
import org.jspecify.annotations.Nullable;

/** The choices that only code can make for a {@link SqlConsumer}. Start with {@link SqlConsumer#builder}. */
public final class SqlConsumerBuilder {
    static final UndecodableHandler STOP_AT_UNDECODABLE = (transaction, record, cause) -> {
        throw new CannotContinueException(
                "Cannot decode the record at " + Batch.nameOf(record) + ": " + Causes.inWords(cause)
                        + ". Fix the deserializer, or store such"
                        + " records with SqlConsumer.builder(...).onUndecodable(...).",
                cause);
    };

    private final Map<String, ?> config;
    private final Database database;
    private boolean readUncommitted;
    private KafkaOffsets kafkaOffsets = KafkaOffsets.UNDECIDED;
    private @Nullable Duration transactionTimeout;
    private UndecodableHandler undecodable = STOP_AT_UNDECODABLE;

    SqlConsumerBuilder(Map<String, ?> config, Database database) {
        this.config = Objects.requireNonNull(config, "config");
        this.database = Objects.requireNonNull(database, "database");
    }

    /** Also applies the records of Kafka transactions that are still open, or were aborted. */
    public SqlConsumerBuilder readUncommitted() {
        readUncommitted = true;
        return this;
    }

    /** A partition with no row starts at the offset that the group committed to Kafka, if there is one. */
    public SqlConsumerBuilder resumeFromKafkaOffsets() {
        return choose(KafkaOffsets.RESUME);
    }

    /** A partition with no row starts where {@code auto.offset.reset} says, whatever the group committed to Kafka. */
    public SqlConsumerBuilder ignoreKafkaOffsets() {
        return choose(KafkaOffsets.IGNORE);
    }

    private SqlConsumerBuilder choose(KafkaOffsets choice) {
        if (kafkaOffsets != KafkaOffsets.UNDECIDED && kafkaOffsets != choice) {
            throw new IllegalStateException("Call resumeFromKafkaOffsets() or ignoreKafkaOffsets(), not both.");
        }
        kafkaOffsets = choice;
        return this;
    }

    /** Takes each record that a deserializer refuses. Without this, the consumer stops at the first. */
    public SqlConsumerBuilder onUndecodable(UndecodableHandler handler) {
        undecodable = Objects.requireNonNull(handler, "handler");
        return this;
    }

    /**
     * How long a transaction may take before its connection is closed and it is tried again. The default is {@code
     * max.poll.interval.ms}, and at least 30 s.
     */
    public SqlConsumerBuilder transactionTimeout(Duration timeout) {
        if (timeout.toMillis() <= 0) {
            throw new IllegalArgumentException("transactionTimeout must be 1 ms or more, not " + timeout);
        }
        transactionTimeout = timeout;
        return this;
    }

    /**
     * Makes a consumer that calls the handler for each record.
     *
     * @throws org.apache.kafka.common.config.ConfigException if a setting would lose records or apply aborted ones
     */
    public <K, V> SqlConsumer<K, V> build(SqlHandler<K, V> handler) {
        return new SqlConsumer<>(settings(), database, handler, undecodable);
    }

    SqlConsumerSettings settings() {
        ClientVersion.requireSupported();
        return SqlConsumerSettings.of(config, readUncommitted, kafkaOffsets, transactionTimeout);
    }
}
