package kafkalab.threads;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.CloseOptions.GroupMembershipOperation;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.StaleMemberEpochException;
import org.apache.kafka.common.errors.UnknownMemberIdException;
import org.apache.kafka.common.errors.UnreleasedInstanceIdException;
import org.apache.kafka.common.errors.WakeupException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One member of a group: one thread, one consumer. The thread that calls {@link #run} owns the consumer and the
 * offsets. Other threads call only {@link #stop}, {@link #leave} or {@link #problem}.
 *
 * <p>Each record is handled at least once, in its partition's order. A clean stop repeats none. A crash, an eviction or
 * a refused commit repeats what was handled since the last commit. A member that is evicted or cut off stops starting
 * records within a second, but nothing stops the one that it has in hand.
 */
public final class ConsumerRunnable<K, V> implements Runnable {
    private static final Logger log = LoggerFactory.getLogger(ConsumerRunnable.class);
    private static final Duration POLL_TIMEOUT = Duration.ofSeconds(1);
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(5);
    private static final Duration BETWEEN_JOINS = Duration.ofMillis(500);

    /** Twice the longest session that a broker allows under KIP-848 by default. */
    private static final Duration WAIT_FOR_INSTANCE_ID = Duration.ofMinutes(2);

    private final Map<String, Object> config;
    private final Function<Map<String, Object>, Consumer<K, V>> newConsumer;
    private final List<String> topics;
    private final RecordHandler<K, V> handler;
    private final @Nullable ConsumerRebalanceListener observer;
    private final LongSupplier nanoTime;
    private final TopicIds topicIds;
    private long joiningSince;

    // Other threads use these too.
    private final AtomicBoolean stopping = new AtomicBoolean();
    private volatile Consumer<K, V> consumer;
    private volatile boolean leavesForGood;
    private volatile boolean abandoned;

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
        this(config, KafkaConsumer::new, topics, handler, observer, System::nanoTime);
    }

    ConsumerRunnable(
            Map<String, ?> config,
            Function<Map<String, Object>, Consumer<K, V>> newConsumer,
            Collection<String> topics,
            RecordHandler<K, V> handler,
            @Nullable ConsumerRebalanceListener observer,
            LongSupplier nanoTime) {
        this.config = MemberConfig.safe(config);
        this.newConsumer = newConsumer;
        this.topics = List.copyOf(topics);
        this.handler = handler;
        this.observer = observer;
        this.nanoTime = nanoTime;
        this.topicIds = new TopicIds(this.config, this.topics);
        this.consumer = newConsumer.apply(this.config);
    }

    @Override
    public void run() {
        joiningSince = nanoTime.getAsLong();
        try (topicIds) {
            while (true) {
                try {
                    consume(new HandledOffsets(consumer, topicIds, nanoTime));
                    return;
                } catch (UnreleasedInstanceIdException taken) {
                    prepareToJoinAgain(taken);
                }
            }
        }
    }

    private void consume(HandledOffsets offsets) {
        // As a resource, so that a failure to close cannot hide the failure that ended the loop.
        try (Closer closer = () -> commitAndClose(offsets)) {
            consumer.subscribe(topics, new Handover(offsets));
            while (!stopping.get()) {
                if (handle(poll(), offsets)) {
                    offsets.commit();
                }
            }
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
        leavesForGood = true;
        stop();
    }

    /** Why the member cannot read, if its last look at the cluster showed a reason: no answer, or a missing topic. */
    public Optional<String> problem() {
        return topicIds.problem();
    }

    /** Called before an interrupt, which a handler may swallow: the record in hand no longer counts as finished. */
    void abandon() {
        abandoned = true;
    }

    private ConsumerRecords<K, V> poll() {
        try {
            return consumer.poll(POLL_TIMEOUT);
        } catch (WakeupException e) {
            log.debug("stop() woke the poll");
        } catch (UnknownMemberIdException | StaleMemberEpochException e) {
            // KIP-848 throws these if the member is evicted while it looks up where a new partition starts.
            log.info("No longer in the group, so polling on to join it again: {}", e.toString());
        }
        return ConsumerRecords.empty();
    }

    /** Returns whether the whole batch was handled. If not, a later poll brings the rest again. */
    private boolean handle(ConsumerRecords<K, V> batch, HandledOffsets offsets) {
        boolean carryOn = !stopping.get();
        for (TopicPartition partition : batch.partitions()) {
            for (ConsumerRecord<K, V> record : batch.records(partition)) {
                carryOn = carryOn && !stopping.get() && offsets.mayStartARecord();
                if (!carryOn) {
                    consumer.seek(partition, record.offset());
                    break;
                }
                handle(record, partition);
                offsets.add(partition, record);
            }
        }
        if (carryOn) {
            offsets.addAll(batch.nextOffsets()); // These also pass transaction markers, so the lag can reach 0.
        }
        return carryOn;
    }

    private void handle(ConsumerRecord<K, V> record, TopicPartition partition) {
        try {
            handler.handle(record);
            if (abandoned || Thread.currentThread().isInterrupted()) {
                throw new InterruptedException("The handler was interrupted, so it may not have done its work.");
            }
        } catch (Exception e) {
            throw new KafkaException("The handler failed at offset " + record.offset() + " of " + partition, e);
        }
    }

    private void commitAndClose(HandledOffsets offsets) {
        Thread.interrupted(); // Kafka's calls give up at once on an interrupted thread, and this one is ending anyway.
        var membership = leavesForGood ? GroupMembershipOperation.LEAVE_GROUP : GroupMembershipOperation.DEFAULT;
        CloseOptions options = CloseOptions.timeout(CLOSE_TIMEOUT).withGroupMembershipOperation(membership);
        try (Closer closer = () -> consumer.close(options)) {
            offsets.commitForTheLastTime(consumer.assignment());
        }
    }

    /** After a crash, KIP-848 keeps a static member's id until its session ends. A consumer asks for it only once. */
    private void prepareToJoinAgain(UnreleasedInstanceIdException taken) {
        if (nanoTime.getAsLong() - joiningSince > WAIT_FOR_INSTANCE_ID.toNanos()) {
            throw new KafkaException(
                    "Waited " + WAIT_FOR_INSTANCE_ID.toSeconds() + " s for another member to give up this"
                            + " group.instance.id. Is a second process running with it?",
                    taken);
        }
        log.warn("Waiting for the session of an earlier member to end: {}", taken.getMessage());
        try {
            Thread.sleep(BETWEEN_JOINS.toMillis());
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
        consumer = newConsumer.apply(config);
    }

    private interface Closer extends AutoCloseable {
        @Override
        void close();
    }

    /** Kafka calls this from inside poll and close, so never in the middle of a batch. */
    private final class Handover implements ConsumerRebalanceListener {
        private final HandledOffsets offsets;

        Handover(HandledOffsets offsets) {
            this.offsets = offsets;
        }

        @Override
        public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
            offsets.assigned(partitions);
            if (observer != null) {
                observer.onPartitionsAssigned(partitions);
            }
        }

        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
            offsets.commitForTheLastTime(partitions);
            if (observer != null) {
                observer.onPartitionsRevoked(partitions);
            }
        }

        @Override
        public void onPartitionsLost(Collection<TopicPartition> partitions) {
            offsets.forget(partitions); // They may have a new owner already, so it is too late to commit.
            joiningSince = nanoTime.getAsLong();
            if (observer != null) {
                observer.onPartitionsLost(partitions);
            }
        }
    }
}
