package kafkalab.pool;

import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;

/**
 * Turns fetched bytes into tasks, on the poll thread: Kafka does not promise that a deserializer is thread-safe.
 *
 * <p>The consumer itself fetches plain bytes. That way a bad record cannot jam {@code poll}, keys are compared as
 * bytes, and a dead letter is the original.
 */
final class TaskFactory<K, V> implements AutoCloseable {
    private final Deserializer<K> keys;
    private final Deserializer<V> values;
    private final Ordering ordering;
    private final @Nullable DeadLetters deadLetters;

    TaskFactory(Deserializer<K> keys, Deserializer<V> values, Ordering ordering, @Nullable DeadLetters deadLetters) {
        this.keys = keys;
        this.values = values;
        this.ordering = ordering;
        this.deadLetters = deadLetters;
    }

    /** Enters the records in the partition's progress, and returns a task for each that still needs work. */
    List<Task<K, V>> tasksFor(OwnedPartition partition, List<ConsumerRecord<byte[], byte[]>> records, long now) {
        List<Task<K, V>> tasks = new ArrayList<>(records.size());
        for (ConsumerRecord<byte[], byte[]> raw : records) {
            int epoch = raw.leaderEpoch().orElse(PartitionProgress.NO_EPOCH);
            PartitionProgress.Slot slot = partition.progress.add(raw.offset(), epoch, sizeOf(raw), now);
            if (slot != null) {
                OrderingKey key = OrderingKey.of(ordering, partition.id, raw.key());
                ProducerRecord<byte[], byte[]> deadLetter = deadLetters == null ? null : deadLetters.copyOf(raw);
                tasks.add(new Task<>(partition.ownership, slot, key, decode(raw), deadLetter));
            }
        }
        return tasks;
    }

    /** A failure travels on as a task, so that it is dealt with in its key's turn. */
    private Task.Payload<K, V> decode(ConsumerRecord<byte[], byte[]> raw) {
        try {
            return new Task.Decoded<>(new ConsumerRecord<>(
                    raw.topic(),
                    raw.partition(),
                    raw.offset(),
                    raw.timestamp(),
                    raw.timestampType(),
                    raw.serializedKeySize(),
                    raw.serializedValueSize(),
                    raw.key() == null ? null : keys.deserialize(raw.topic(), raw.headers(), raw.key()),
                    raw.value() == null ? null : values.deserialize(raw.topic(), raw.headers(), raw.value()),
                    raw.headers(),
                    raw.leaderEpoch()));
        } catch (Throwable cause) {
            return new Task.Undecodable<>(cause);
        }
    }

    private static int sizeOf(ConsumerRecord<byte[], byte[]> raw) {
        int size = lengthOf(raw.key()) + lengthOf(raw.value());
        for (Header header : raw.headers()) {
            size += header.key().length() + lengthOf(header.value());
        }
        return size;
    }

    private static int lengthOf(byte @Nullable [] bytes) {
        return bytes == null ? 0 : bytes.length;
    }

    @Override
    public void close() {
        try (keys) {
            values.close();
        }
    }
}
