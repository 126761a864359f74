package kafkalab.pool.exercises;

import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import kafkalab.support.Deadline;
import kafkalab.support.history.History;
import kafkalab.support.history.Recorder;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetCommitCallback;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

/** A real consumer that reports what it does, and can crash or be evicted. Any thread may read its open fields. */
final class WatchedConsumer extends KafkaConsumer<String, String> {
    private final Recorder recorder;
    private final Handover handover;
    private Runnable leave = () -> {};
    private Runnable rejoin = () -> {};

    final AtomicInteger polled = new AtomicInteger();

    /** The timeouts of the polls that were made with everything paused. Unlike a clock, it stands while the JVM does. */
    final AtomicLong pausedMillis = new AtomicLong();

    final AtomicInteger polls = new AtomicInteger();

    /** The keys that polls have returned. One that survives a garbage collection is held by the pool. */
    final Queue<WeakReference<String>> keys = new ConcurrentLinkedQueue<>();

    /** While this is set, the member is out of its group. */
    volatile boolean evicted;

    /** What an eviction took, until the next assignment. */
    volatile Set<TopicPartition> lost = Set.of();

    volatile boolean committedALostPartition;
    volatile boolean polledWhilePaused;
    volatile Long cpuNanosAtRevoke;
    volatile boolean hasRevoked;
    volatile boolean crashing;
    volatile boolean crashed;

    /** Hears of a revoke once the learner's listener has returned. */
    interface Handover {
        void gaveUp(Collection<TopicPartition> partitions);
    }

    /** An Error, so that a loop that catches exceptions does not outlive it. */
    private static final class Crash extends Error {}

    WatchedConsumer(Map<String, Object> config, Recorder recorder, Handover handover) {
        super(config, new StringDeserializer(), new StringDeserializer());
        this.recorder = recorder;
        this.handover = handover;
    }

    @Override
    public ConsumerRecords<String, String> poll(Duration timeout) {
        if (crashing) {
            close(); // Leaves the group, which spares the check a session timeout. It commits nothing.
            crashed = true;
            throw new Crash();
        }
        polls.incrementAndGet();
        if (evicted) {
            return pollOutsideTheGroup();
        }
        if (!lost.isEmpty() && subscription().isEmpty()) {
            rejoin.run();
        }
        polledWhilePaused = !assignment().isEmpty() && paused().containsAll(assignment());
        // A long timeout would only make the check slow.
        Duration shortened = Collections.min(List.of(timeout, Duration.ofMillis(50)));
        pausedMillis.updateAndGet(millis -> polledWhilePaused ? millis + shortened.toMillis() : 0);
        ConsumerRecords<String, String> records = super.poll(shortened);
        polled.addAndGet(records.count());
        records.forEach(record -> keys.add(new WeakReference<>(record.key())));
        return records;
    }

    /** Acts an eviction out, so that it comes inside a poll and lasts for as long as the check needs. */
    private ConsumerRecords<String, String> pollOutsideTheGroup() {
        if (lost.isEmpty()) {
            lost = Set.copyOf(assignment());
            leave.run();
        }
        Deadline.pause(Duration.ofMillis(10));
        return ConsumerRecords.empty();
    }

    @Override
    public void commitSync(Map<TopicPartition, OffsetAndMetadata> offsets) {
        super.commitSync(owned(offsets));
    }

    @Override
    public void commitSync(Map<TopicPartition, OffsetAndMetadata> offsets, Duration timeout) {
        super.commitSync(owned(offsets), timeout);
    }

    @Override
    public void commitAsync(Map<TopicPartition, OffsetAndMetadata> offsets, OffsetCommitCallback callback) {
        super.commitAsync(owned(offsets), callback);
    }

    private Map<TopicPartition, OffsetAndMetadata> owned(Map<TopicPartition, OffsetAndMetadata> offsets) {
        if (Collections.disjoint(offsets.keySet(), lost)) {
            return offsets;
        }
        committedALostPartition = true;
        return Map.of();
    }

    @Override
    public void subscribe(Collection<String> topics) {
        subscribe(topics, new History("unread").member("nobody")); // A listener with no effect.
    }

    @Override
    public void subscribe(Collection<String> topics, ConsumerRebalanceListener listener) {
        rejoin = () -> subscribe(topics, listener);
        leave = () -> {
            listener.onPartitionsLost(lost);
            recorder.onPartitionsLost(lost);
            unsubscribe();
        };
        super.subscribe(topics, new ConsumerRebalanceListener() {
            @Override
            public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
                lost = Set.of();
                recorder.onPartitionsAssigned(partitions);
                listener.onPartitionsAssigned(partitions);
            }

            @Override
            public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
                if (!crashing && lost.isEmpty()) {
                    cpuNanosAtRevoke = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
                    listener.onPartitionsRevoked(partitions);
                    handover.gaveUp(partitions);
                    recorder.onPartitionsRevoked(partitions);
                    hasRevoked = true;
                }
            }

            @Override
            public void onPartitionsLost(Collection<TopicPartition> partitions) {
                listener.onPartitionsLost(partitions);
                recorder.onPartitionsLost(partitions);
            }
        });
    }
}
