package kafkalab.oldvsnew.exactlyonce.sql;

import java.sql.Connection;
import java.sql.SQLException;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;

/** The work of a {@link SqlConsumer}. Every method is called on the poll thread. */
@FunctionalInterface
public interface SqlHandler<K, V> {
    /** How a batch's transaction ended. */
    enum Outcome {
        COMMITTED,
        /** Rolled back, because another member had moved one of its offsets. */
        FENCED,
        /** The database or the cluster reported an error. The table will tell whether the commit went through. */
        FAILED
    }

    /**
     * Writes one record's results. It may be called again for the same record: only what it does through this
     * connection happens exactly once. The connection refuses to commit or roll back, and closing it does nothing.
     *
     * @throws SQLException to have the batch tried again. Kafka's {@code RetriableException} does that too, and so does
     *     an exception that wraps either. Any other stops the consumer.
     */
    void apply(Connection transaction, ConsumerRecord<K, V> record) throws SQLException;

    /** For logs and metrics. A batch is empty if all it does is pass transaction markers, aborted records or one undecodable record. */
    default void beforeBatch(ConsumerRecords<K, V> batch) {}

    /** For logs and metrics. A crash can skip this call. */
    default void afterBatch(ConsumerRecords<K, V> batch, Outcome outcome) {}
}
