package kafkalab.pool.internal.workers;

import static java.util.Objects.requireNonNull;

import java.net.SocketException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import javax.net.ssl.SSLException;
import kafkalab.pool.Ordering;
import kafkalab.pool.internal.clients.Causes;
import kafkalab.pool.internal.offsets.PartitionProgress;
import kafkalab.pool.internal.offsets.PartitionProgress.Slot;
import kafkalab.pool.internal.scheduling.OrderingKey;
import kafkalab.pool.internal.scheduling.Ownership;
import kafkalab.pool.internal.scheduling.Task;
import kafkalab.pool.internal.workers.Undecodable.Fault;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.errors.RetriableException;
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
    private static final long PATIENCE = Duration.ofMillis(500).toNanos();

    private final ReentrantLock lock = new ReentrantLock();
    private final Deserializer<K> keys;
    private final Deserializer<V> values;
    private final Ordering ordering;
    private final boolean keepsOriginals;

    private final AtomicLong decoded = new AtomicLong();
    private final AtomicLong undecodedSinceLast = new AtomicLong();

    /** Until then the poll thread leaves all decoding to the workers. Only it uses this. */
    private long slowUntil = System.nanoTime();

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
        boolean locked = start - slowUntil >= 0 && tryLock();
        boolean mayDecode = locked;
        try {
            for (ConsumerRecord<byte[], byte[]> raw : records) {
                Task<K, V> task = taskFor(ownership, progress, raw, now, mayDecode);
                if (task != null) {
                    tasks.add(task);
                    if (mayDecode && task.record() == null && System.nanoTime() - start > PATIENCE) {
                        mayDecode = false;
                        slowUntil = System.nanoTime() + PATIENCE;
                    }
                }
            }
        } finally {
            if (locked) {
                lock.unlock();
            }
        }
        return tasks;
    }

    private boolean tryLock() {
        try {
            if (lock.tryLock(PATIENCE, TimeUnit.NANOSECONDS)) {
                return true;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt(); // The next poll throws. These records are entered first.
        }
        slowUntil = System.nanoTime() + PATIENCE;
        return false;
    }

    /** Returns null if the previous owner has finished the record. */
    private @Nullable Task<K, V> taskFor(
            Ownership ownership,
            PartitionProgress progress,
            ConsumerRecord<byte[], byte[]> raw,
            long now,
            boolean mayDecode) {
        int epoch = raw.leaderEpoch().orElse(PartitionProgress.NO_EPOCH);
        Slot slot = progress.add(raw.offset(), epoch, RawRecords.sizeOf(raw), now);
        if (slot == null) {
            return null;
        }
        OrderingKey key = OrderingKey.of(ordering, ownership.partition(), raw.key(), raw.offset());
        Throwable failure = null;
        try {
            if (mayDecode) {
                return new Task<>(ownership, slot, key, decodeAndNote(raw), keepsOriginals ? raw : null, null);
            }
        } catch (Throwable thrown) {
            failure = thrown;
        }
        undecodedSinceLast.incrementAndGet();
        return new Task<>(ownership, slot, key, null, raw, new Task.Undecoded(failure, decoded.get()));
    }

    /** For a task that has no record yet. */
    ConsumerRecord<K, V> decodeAgain(Task<K, V> task) throws Undecodable {
        Task.Undecoded undecoded = requireNonNull(task.undecoded());
        if (undecoded.failure() instanceof Error error) {
            throw error;
        } else if (undecoded.failure() instanceof Exception failure && !keepsOriginals) {
            throw new Undecodable(failure, Fault.RECORD);
        }
        lock.lock();
        try {
            return decodeBesideControl(requireNonNull(task.original()), undecoded.decodedBefore());
        } finally {
            lock.unlock();
        }
    }

    /** The record has to fail both before and after the control succeeds: an outage may just be ending or beginning. */
    private ConsumerRecord<K, V> decodeBesideControl(ConsumerRecord<byte[], byte[]> raw, long decodedBefore)
            throws Undecodable {
        try {
            return decodeAndNote(raw);
        } catch (Exception failure) {
            if (isFromNetwork(failure) || (control != null && !decodes(control))) {
                throw new Undecodable(failure, Fault.DESERIALIZER);
            }
            // A deserializer that caches schemas still decodes the control while its registry is away.
            if (control == null || (decoded.get() == decodedBefore && undecodedSinceLast.get() > 1)) {
                throw new Undecodable(failure, Fault.UNKNOWN);
            }
        }
        try {
            return decodeAndNote(raw);
        } catch (Exception failure) {
            throw new Undecodable(failure, decoded.get() > decodedBefore ? Fault.RECORD : Fault.PROBABLY_RECORD);
        }
    }

    private ConsumerRecord<K, V> decodeAndNote(ConsumerRecord<byte[], byte[]> original) {
        ConsumerRecord<K, V> record = decode(original);
        if (keepsOriginals && original.value() != null) {
            control = original;
            decoded.incrementAndGet();
            undecodedSinceLast.lazySet(0);
        }
        return record;
    }

    private boolean decodes(ConsumerRecord<byte[], byte[]> raw) {
        try {
            decode(raw);
            return true;
        } catch (Exception failure) {
            return false;
        }
    }

    /** Each HTTP client has a timeout exception of its own. */
    private static boolean isFromNetwork(Exception failure) {
        return Causes.of(failure).stream()
                .anyMatch(cause -> cause instanceof SocketException
                        || cause.getClass().getName().endsWith("TimeoutException")
                        || cause instanceof SSLException
                        || cause instanceof UnknownHostException
                        || cause instanceof RetriableException);
    }

    private ConsumerRecord<K, V> decode(ConsumerRecord<byte[], byte[]> original) {
        // A deserializer or the handler may change the arrays and the headers.
        ConsumerRecord<byte[], byte[]> raw = keepsOriginals ? RawRecords.copyOf(original) : original;
        return RawRecords.with(
                raw,
                raw.key() == null ? null : keys.deserialize(raw.topic(), raw.headers(), raw.key()),
                raw.value() == null ? null : values.deserialize(raw.topic(), raw.headers(), raw.value()),
                raw.headers());
    }

    @Override
    public void close() {
        try (keys) {
            values.close();
        }
    }
}
