package kafkalab.threads;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongSupplier;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.CloseOptions.GroupMembershipOperation;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.WakeupException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One member of a group: one thread, one consumer. The thread that calls {@link #run} owns the consumer and the
 * offsets. Other threads call only {@link #stop} or {@link #leave}.
 *
 * <p>Each record is handled at least once, in its partition's order. A clean stop repeats none. A crash, an eviction or
 * a refused commit repeats what was handled since the last commit.
 */
public final class ConsumerRunnable<K, V> implements Runnable {
    private static final Logger log = LoggerFactory.getLogger(ConsumerRunnable.class);
    private static final Duration POLL_TIMEOUT = Duration.ofSeconds(1);
    private static final Duration BROKER_TIMEOUT = Duration.ofSeconds(5);
    private static final long NANOS_BETWEEN_COMMITS = Duration.ofSeconds(1).toNanos();

    private final Consumer<K, V> consumer;
    private final List<String> topics;
    private final RecordHandler<K, V> handler;
    private final @Nullable ConsumerRebalanceListener observer;
    private final LongSupplier nanoTime;

    /** For each partition, the offset after the last record that is handled and not yet committed. */
    private final Map<TopicPartition, OffsetAndMetadata> handled = new HashMap<>();

    private final AtomicBoolean stopping = new AtomicBoolean();
    private volatile GroupMembershipOperation onClose = GroupMembershipOperation.DEFAULT;

    /**
     * Creates the consumer, which {@link #run} closes.
     *
     * @param config names the deserializers, so that each consumer makes its own
     * @param observer hears of each rebalance, on this member's thread
     */
    public ConsumerRunnable(
            Map<String, ?> config,
            Collection<String> topics,
            RecordHandler<K, V> handler,
            @Nullable ConsumerRebalanceListener observer) {
        this(new KafkaConsumer<>(MemberConfig.safe(config)), topics, handler, observer, System::nanoTime);
    }

    ConsumerRunnable(
            Consumer<K, V> consumer,
            Collection<String> topics,
            RecordHandler<K, V> handler,
            @Nullable ConsumerRebalanceListener observer,
            LongSupplier nanoTime) {
        this.consumer = consumer;
        this.topics = List.copyOf(topics);
        this.handler = handler;
        this.observer = observer;
        this.nanoTime = nanoTime;
    }

    @Override
    public void run() {
        // As a resource, so that a failure to close cannot hide the failure that ended the loop.
        try (Closer closer = this::commitAndClose) {
            consumer.subscribe(topics, new Handover());
            while (!stopping.get()) {
                handle(consumer.poll(POLL_TIMEOUT));
                commit();
            }
        } catch (WakeupException e) {
            log.debug("stop() woke the poll");
        }
    }

    /** Asks the member to finish its current record, commit and close. It does not wait. */
    public void stop() {
        if (!stopping.getAndSet(true)) {
            consumer.wakeup();
        }
    }

    /**
     * Like {@link #stop}, for good: the group does not keep a static member's partitions for its return. A classic
     * member that is still in its first join has no id to leave with, and stays until its session ends.
     */
    public void leave() {
        onClose = GroupMembershipOperation.LEAVE_GROUP;
        stop();
    }

    private void handle(ConsumerRecords<K, V> batch) {
        long lastCommit = nanoTime.getAsLong();
        for (TopicPartition partition : batch.partitions()) {
            for (ConsumerRecord<K, V> record : batch.records(partition)) {
                if (stopping.get()) {
                    return;
                }
                handle(record, partition);
                // Otherwise a batch that always outlasts max.poll.interval.ms is replayed for ever.
                if (nanoTime.getAsLong() - lastCommit > NANOS_BETWEEN_COMMITS) {
                    commit();
                    lastCommit = nanoTime.getAsLong();
                }
            }
        }
        handled.putAll(batch.nextOffsets()); // These also pass transaction markers, so the lag can reach 0.
    }

    private void handle(ConsumerRecord<K, V> record, TopicPartition partition) {
        try {
            handler.handle(record);
        } catch (Exception e) {
            throw new KafkaException("The handler failed at offset " + record.offset() + " of " + partition, e);
        }
        handled.put(partition, new OffsetAndMetadata(record.offset() + 1, record.leaderEpoch(), ""));
    }

    private void commit() {
        if (handled.isEmpty()) {
            return;
        }
        try {
            consumer.commitSync(Map.copyOf(handled), BROKER_TIMEOUT);
            handled.clear();
        } catch (WakeupException e) {
            commit(); // The wakeup was meant for poll. There is only ever one, and the flag still ends the loop.
        } catch (RebalanceInProgressException | CommitFailedException | RetriableException e) {
            // The offsets stay for the next try: under KIP-848 a member can be refused and still own its partitions.
            // If it has been evicted, the next poll calls onPartitionsLost, which drops them.
            log.warn("Could not commit {}: {}", handled, e.toString());
        }
    }

    private void commitAndClose() {
        Thread.interrupted(); // Kafka's calls give up at once on an interrupted thread, and this one is ending anyway.
        CloseOptions options = CloseOptions.timeout(BROKER_TIMEOUT).withGroupMembershipOperation(onClose);
        try (Closer closer = () -> consumer.close(options)) {
            commit();
        }
    }

    private interface Closer extends AutoCloseable {
        @Override
        void close();
    }

    /** Kafka calls this from inside poll and close, so never in the middle of a batch. */
    private final class Handover implements ConsumerRebalanceListener {
        @Override
        public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
            if (observer != null) {
                observer.onPartitionsAssigned(partitions);
            }
        }

        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
            commit();
            // Even if that commit failed: a later one would move the new owner's offset backwards.
            partitions.forEach(handled::remove);
            if (observer != null) {
                observer.onPartitionsRevoked(partitions);
            }
        }

        @Override
        public void onPartitionsLost(Collection<TopicPartition> partitions) {
            partitions.forEach(handled::remove); // They may have a new owner already, so it is too late to commit.
            if (observer != null) {
                observer.onPartitionsLost(partitions);
            }
        }
    }
}
