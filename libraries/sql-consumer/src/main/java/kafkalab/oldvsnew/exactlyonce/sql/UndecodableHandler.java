package kafkalab.oldvsnew.exactlyonce.sql;

import java.sql.Connection;
import java.sql.SQLException;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** What a {@link SqlConsumer} does with a record that a deserializer refuses. It is called on the poll thread. */
@FunctionalInterface
public interface UndecodableHandler {
    /**
     * Stores the record's bytes, in the transaction that moves the offset past it. The rules of {@link
     * SqlHandler#apply} hold, so throwing an {@code SQLException} has the record decoded again.
     *
     * @param record as it is in the log; its key or value is null if it has none
     * @param cause what the deserializer threw
     */
    void apply(Connection transaction, ConsumerRecord<byte[], byte[]> record, Throwable cause) throws SQLException;
}
