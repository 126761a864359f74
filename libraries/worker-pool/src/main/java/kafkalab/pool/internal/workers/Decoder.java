package kafkalab.pool.internal.workers;

import static java.util.Objects.requireNonNull;

import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import kafkalab.pool.Ordering;
import kafkalab.pool.internal.clients.Causes;
import kafkalab.pool.internal.offsets.PartitionProgress;
import kafkalab.pool.internal.offsets.PartitionProgress.Slot;
import kafkalab.pool.internal.scheduling.OrderingKey;
import kafkalab.pool.internal.scheduling.Ownership;
import kafkalab.pool.internal.scheduling.Task;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;

/**
 * Turns fetched bytes into records. The poll thread tries each first, and a worker tries again where that failed.
 * {@code lock} lets one of them in at a time: Kafka does not promise that a deserializer is thread-safe.
 *
 * <p>The consumer itself fetches plain bytes. That way a bad record cannot jam {@code poll}, keys are compared as
 * bytes, and a dead letter is the original.
 */
public final class Decoder<K, V> implements AutoCloseable {
    /** A deserializer that waits for a registry can take seconds to fail, and the poll thread must get back to poll. */
    private static final long LONGEST_WITH_FAILURES = Duration.ofSeconds(1).toNanos();

    private final ReentrantLock lock = new ReentrantLock();
    private final Deserializer<K> keys;
    private final Deserializer<V> values;
    private final Ordering ordering;
    private final boolean keepsOriginals;

    /** The last record that was decoded. If it no longer can be, the fault is the deserializer's. */
    private @Nullable ConsumerRecord<byte[], byte[]> control;

    /** Without {@code keepsOriginals} nothing is copied, and a failure is final. */
    public Decoder(Deserializer<K> keys, Deserializer<V> values, Ordering ordering, boolean keepsOriginals) {
        this.keys = keys;
        this.values = values;
        this.ordering = ordering;
        this.keepsOriginals = keepsOriginals;
    }

    /**
     * Enters the records in the partition's progress, and returns a task for each that still needs work. A failure
     * travels on as a task, so that it is dealt with in its key's turn.
     */
    public List<Task<K, V>> tasksFor(
            Ownership ownership, PartitionProgress progress, List<ConsumerRecord<byte[], byte[]>> records, long now) {
        List<Task<K, V>> tasks = new ArrayList<>(records.size());
        long start = System.nanoTime();
        boolean leaveToWorkers = false;
        lock.lock();
        try {
            for (ConsumerRecord<byte[], byte[]> raw : records) {
                int epoch = raw.leaderEpoch().orElse(PartitionProgress.NO_EPOCH);
                Slot slot = progress.add(raw.offset(), epoch, sizeOf(raw), now);
                if (slot != null) {
                    Task<K, V> task = taskFor(ownership, slot, raw, leaveToWorkers);
                    leaveToWorkers |= task.record() == null && System.nanoTime() - start > LONGEST_WITH_FAILURES;
                    tasks.add(task);
                }
            }
        } finally {
            lock.unlock();
        }
        return tasks;
    }

    private Task<K, V> taskFor(Ownership ownership, Slot slot, ConsumerRecord<byte[], byte[]> raw, boolean later) {
        OrderingKey key = OrderingKey.of(ordering, ownership.partition(), raw.key(), raw.offset());
        try {
            return later
                    ? new Task<>(ownership, slot, key, null, raw, null)
                    : new Task<>(ownership, slot, key, decode(raw), keepsOriginals ? raw : null, null);
        } catch (Throwable failure) {
            return new Task<>(ownership, slot, key, null, raw, failure);
        }
    }

    /** For a task that has no record yet. */
    ConsumerRecord<K, V> decodeAgain(Task<K, V> task) throws Undecodable {
        Throwable before = task.decodeFailure();
        if (before instanceof Error error) {
            throw error;
        } else if (before instanceof Exception failure && !keepsOriginals) {
            throw new Undecodable(failure, Undecodable.Fault.RECORD);
        }
        lock.lock();
        try {
            return decodeBesideControl(requireNonNull(task.original()));
        } finally {
            lock.unlock();
        }
    }

    /** The record has to fail both before and after the control succeeds: an outage may just be ending or beginning. */
    private ConsumerRecord<K, V> decodeBesideControl(ConsumerRecord<byte[], byte[]> raw) throws Undecodable {
        try {
            return decode(raw);
        } catch (Exception failure) {
            if (isFromNetwork(failure) || (control != null && !decodes(control))) {
                throw new Undecodable(failure, Undecodable.Fault.DESERIALIZER);
            } else if (control == null) {
                throw new Undecodable(failure, Undecodable.Fault.UNKNOWN);
            }
        }
        try {
            return decode(raw);
        } catch (Exception failure) {
            throw new Undecodable(failure, Undecodable.Fault.RECORD);
        }
    }

    private boolean decodes(ConsumerRecord<byte[], byte[]> raw) {
        try {
            decode(raw);
            return true;
        } catch (Exception failure) {
            return false;
        }
    }

    /** A deserializer that caches schemas still decodes the control while its registry is away. */
    private static boolean isFromNetwork(Exception failure) {
        return Causes.of(failure).stream()
                .anyMatch(cause -> cause instanceof SocketException
                        || cause instanceof SocketTimeoutException
                        || cause instanceof UnknownHostException
                        || cause instanceof RetriableException);
    }

    private ConsumerRecord<K, V> decode(ConsumerRecord<byte[], byte[]> original) {
        // A deserializer or the handler may change the arrays and the headers.
        ConsumerRecord<byte[], byte[]> raw = keepsOriginals ? copyOf(original) : original;
        ConsumerRecord<K, V> record = with(
                raw,
                raw.key() == null ? null : keys.deserialize(raw.topic(), raw.headers(), raw.key()),
                raw.value() == null ? null : values.deserialize(raw.topic(), raw.headers(), raw.value()),
                raw.headers());
        if (keepsOriginals && original.value() != null) {
            control = original;
        }
        return record;
    }

    /** All that is known of a record that cannot be decoded. */
    static <K, V> ConsumerRecord<K, V> withoutContent(ConsumerRecord<byte[], byte[]> original) {
        return with(original, null, null, copyOf(original.headers()));
    }

    private static ConsumerRecord<byte[], byte[]> copyOf(ConsumerRecord<byte[], byte[]> raw) {
        return with(raw, copyOf(raw.key()), copyOf(raw.value()), copyOf(raw.headers()));
    }

    private static Headers copyOf(Headers headers) {
        Headers copy = new RecordHeaders();
        headers.forEach(header -> copy.add(header.key(), copyOf(header.value())));
        return copy;
    }

    private static byte @Nullable [] copyOf(byte @Nullable [] bytes) {
        return bytes == null ? null : bytes.clone();
    }

    private static <K, V> ConsumerRecord<K, V> with(
            ConsumerRecord<?, ?> raw, @Nullable K key, @Nullable V value, Headers headers) {
        return new ConsumerRecord<>(
                raw.topic(),
                raw.partition(),
                raw.offset(),
                raw.timestamp(),
                raw.timestampType(),
                raw.serializedKeySize(),
                raw.serializedValueSize(),
                key,
                value,
                headers,
                raw.leaderEpoch());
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
