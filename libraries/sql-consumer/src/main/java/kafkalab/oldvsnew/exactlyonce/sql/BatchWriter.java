package kafkalab.oldvsnew.exactlyonce.sql;

import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RecordDeserializationException;
import org.jspecify.annotations.Nullable;

/** Writes a batch's offsets and results in one transaction. Only the poll thread uses this. */
record BatchWriter<K, V>(
        Transactions transactions, OffsetTable table, SqlHandler<K, V> handler, UndecodableHandler undecodable) {
    /** Another member has the partition, or has applied these records. */
    static final class Fenced extends SQLException {
        Fenced(String reason) {
            super(reason);
        }
    }

    BatchWriter {
        Objects.requireNonNull(handler, "handler");
    }

    /** Returns the rows as they now are. */
    Map<TopicPartition, StoredOffset> write(Batch<K, V> batch, Map<TopicPartition, StoredOffset> expected)
            throws SQLException {
        return transactions.run(transaction -> {
            Map<TopicPartition, StoredOffset> moved = moveOffsets(transaction, batch, expected);
            writeResults(HandlerConnection.to(transaction), batch);
            requireStillMoved(transaction, moved);
            return moved;
        });
    }

    /** Comes before the work: it locks the rows, and a zombie finds out before it has done anything. */
    private Map<TopicPartition, StoredOffset> moveOffsets(
            Connection transaction, Batch<K, V> batch, Map<TopicPartition, StoredOffset> expected) throws SQLException {
        Map<TopicPartition, StoredOffset> moved = new HashMap<>();
        for (var entry : batch.next().entrySet()) {
            TopicPartition partition = entry.getKey();
            StoredOffset from = expected.get(partition);
            if (from == null) {
                throw new Fenced("this member has lost " + partition);
            }
            StoredOffset to = from.movedTo(entry.getValue());
            if (!table.move(transaction, partition, from, to)) {
                throw new Fenced("the stored offset of " + partition + " is no longer " + from.next());
            }
            moved.put(partition, to);
        }
        return moved;
    }

    private void writeResults(Connection transaction, Batch<K, V> batch) throws SQLException {
        RecordDeserializationException refusal = batch.undecodable();
        if (refusal != null) {
            if (Causes.isOutage(refusal)) {
                throw new SQLException("A deserializer cannot reach what it needs", refusal);
            }
            undecodable.apply(transaction, asBytes(refusal), Objects.requireNonNullElse(refusal.getCause(), refusal));
            requireNoInterrupt();
        }
        for (ConsumerRecord<K, V> record : batch.records()) {
            try {
                handler.apply(transaction, record);
            } catch (RuntimeException e) {
                e.addSuppressed(new KafkaException("The handler failed at " + Batch.nameOf(record)));
                throw e;
            }
            requireNoInterrupt();
        }
    }

    /** A handler that is interrupted often just restores the flag and returns, with its work half done. */
    private static void requireNoInterrupt() {
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptException("The handler was interrupted, so its batch is rolled back.");
        }
    }

    /** An error that the handler caught may have ended the transaction, and the offsets' move with it. */
    private void requireStillMoved(Connection transaction, Map<TopicPartition, StoredOffset> moved)
            throws SQLException {
        var any = moved.entrySet().iterator().next();
        if (!table.find(transaction, any.getKey()).equals(Optional.of(any.getValue()))) {
            throw new SQLException("The transaction was rolled back while the handler ran");
        }
    }

    private static ConsumerRecord<byte[], byte[]> asBytes(RecordDeserializationException refusal) {
        byte[] key = bytes(refusal.keyBuffer());
        byte[] value = bytes(refusal.valueBuffer());
        return new ConsumerRecord<>(
                refusal.topicPartition().topic(),
                refusal.topicPartition().partition(),
                refusal.offset(),
                refusal.timestamp(),
                refusal.timestampType(),
                key == null ? ConsumerRecord.NULL_SIZE : key.length,
                value == null ? ConsumerRecord.NULL_SIZE : value.length,
                key,
                value,
                refusal.headers(),
                Optional.empty());
    }

    private static byte @Nullable [] bytes(@Nullable ByteBuffer buffer) {
        if (buffer == null) {
            return null;
        }
        byte[] bytes = new byte[buffer.remaining()];
        buffer.duplicate().get(bytes);
        return bytes;
    }
}
