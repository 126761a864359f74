package kafkalab.pool;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.StaleMemberEpochException;
import org.apache.kafka.common.errors.UnknownMemberIdException;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One consumer that feeds many workers, and commits only what they have finished.
 *
 * <p>Each record is handled at least once, in key order while this process owns its partition, and a clean handover
 * repeats none. A crash repeats the work since the last commit. A member that is evicted, or a record that outlasts
 * the drain timeout, can overlap with the next owner.
 *
 * <p>The public methods are for any thread. All else runs on the poll thread, which alone calls the consumer. Nothing
 * calls {@code wakeup()}: polls are short instead, so no commit or rebalance callback is ever cut off.
 */
public final class ConsumerThreadHandler<K, V> implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(ConsumerThreadHandler.class);

    /** A poll returns as soon as records arrive. These only bound how late all else is noticed. */
    private static final Duration POLL = Duration.ofMillis(50);

    private static final Duration POLL_WHILE_PAUSED = Duration.ofMillis(5);
    private static final Duration WAIT_FOR_ROOM = Duration.ofMillis(20);
    private static final Duration LEAVE_GROUP = Duration.ofSeconds(5);

    /** More than the steps after draining can take together. */
    private static final Duration SHUT_DOWN = Duration.ofSeconds(30);

    private final Consumer<byte[], byte[]> consumer;
    private final PoolSettings settings;
    private final TaskFactory<K, V> tasks;
    private final @Nullable DeadLetters deadLetters;
    private final LongSupplier clock;
    private final Map<TopicPartition, OwnedPartition> owned = new HashMap<>();
    private final KeyScheduler<K, V> scheduler;
    private final Committer committer;
    private final Every commits;
    private final BackPressure backPressure;
    private final Handover handover;
    private final PoolMonitor monitor;
    private final WorkerThreads workers;
    private final Thread pollThread;
    private Set<TopicPartition> justPolled = Set.of();

    /** Begins a pool. {@code config} is an ordinary consumer configuration, and needs a {@code group.id}. */
    public static <K, V> PoolBuilder<K, V> builder(
            Map<String, ?> config, Deserializer<K> keyDeserializer, Deserializer<V> valueDeserializer) {
        return new PoolBuilder<>(config, keyDeserializer, valueDeserializer);
    }

    ConsumerThreadHandler(
            Consumer<byte[], byte[]> consumer,
            PoolSettings settings,
            TaskFactory<K, V> tasks,
            RecordHandler<K, V> handler,
            @Nullable DeadLetters deadLetters,
            LongSupplier clock) {
        this.consumer = consumer;
        this.settings = settings;
        this.tasks = tasks;
        this.deadLetters = deadLetters;
        this.clock = clock;
        scheduler = new KeyScheduler<>(settings.workers(), clock);
        committer = new Committer(consumer);
        commits = new Every(settings.commitInterval(), clock.getAsLong());
        backPressure = new BackPressure(consumer, owned.values(), settings.limits(), settings.workers());
        handover = new Handover(owned, scheduler, committer, backPressure, settings);
        monitor = new PoolMonitor(consumer, owned.values(), scheduler, clock.getAsLong());
        Runnable worker = new ConsumerWorker<>(scheduler, handler, settings.retries(), deadLetters);
        workers = new WorkerThreads(settings.threadFactory(), settings.workers(), worker);
        pollThread = new Thread(this::run, settings.name() + "-poll");
        pollThread.setDaemon(false);
        consumer.subscribe(settings.topics(), handover);
    }

    ConsumerThreadHandler<K, V> start() {
        try {
            startWorkers();
            startPolling();
            return this;
        } catch (RuntimeException | Error failure) {
            scheduler.stop(failure); // Ends the workers that did start.
            throw failure;
        }
    }

    void startWorkers() {
        workers.start();
    }

    void startPolling() {
        pollThread.start();
    }

    void run() {
        try {
            while (!scheduler.stopped()) {
                turn();
            }
            // Polling on keeps the member in its group, and lets a rebalance that blocks the last commit end.
            while (handover.drainTimeLeft().toNanos() > 0 && !drainedAndCommitted()) {
                turn();
            }
        } catch (Throwable failure) {
            fail(failure);
        } finally {
            shutDown();
        }
    }

    /** One turn of the poll loop. */
    void turn() {
        boolean waitedInVain = waitForRoom();
        boolean anyPaused = backPressure.apply(scheduler.stopped());
        Duration timeout = waitedInVain ? Duration.ZERO : anyPaused ? POLL_WHILE_PAUSED : POLL;
        dispatch(poll(timeout));
        collectFinished();
        long now = clock.getAsLong();
        if (commits.isDue(now)) {
            committer.commitAsync(owned.values());
        }
        monitor.refreshIfDue(now);
    }

    private ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
        try {
            return consumer.poll(timeout);
        } catch (UnknownMemberIdException | StaleMemberEpochException fenced) {
            // Under KIP-848, if the member is evicted while it looks up where a new partition starts.
            log.info("{} is no longer in its group, and polls on to rejoin", settings.name(), fenced);
            return ConsumerRecords.empty();
        }
    }

    /** When only the workers can change anything, waits for them rather than for the broker. */
    private boolean waitForRoom() {
        long nanos = WAIT_FOR_ROOM.toNanos();
        while (nanos > 0 && backPressure.onlyFullOnesHaveRecords(justPolled, scheduler.stopped())) {
            int worthWakingFor = Math.min(backPressure.unfinished() / 4 + 1, 500);
            nanos = scheduler.awaitFinished(worthWakingFor, nanos);
            collectFinished();
        }
        return nanos <= 0;
    }

    private void dispatch(ConsumerRecords<byte[], byte[]> records) {
        justPolled = records.partitions();
        List<Task<K, V>> batch = new ArrayList<>(records.count());
        for (TopicPartition id : justPolled) {
            OwnedPartition partition = owned.get(id);
            if (partition != null) { // Null if it was lost during this poll. Its next owner reads these again.
                batch.addAll(tasks.tasksFor(partition, records.records(id), clock.getAsLong()));
            }
        }
        if (!batch.isEmpty()) {
            scheduler.submit(batch);
        }
        // Passes transaction markers and aborted records, which are never delivered.
        records.nextOffsets().forEach((id, next) -> {
            OwnedPartition partition = owned.get(id);
            if (partition != null) {
                partition.progress.moveTo(next.offset(), next.leaderEpoch().orElse(PartitionProgress.NO_EPOCH));
            }
        });
    }

    private void collectFinished() {
        scheduler.collect().forEach(PartitionProgress.Slot::finish);
    }

    private boolean drainedAndCommitted() {
        if (scheduler.counts().running() > 0) {
            return false;
        }
        collectFinished();
        return committer.commitSync(owned.values());
    }

    /** Each step runs whatever became of the one before. */
    private void shutDown() {
        attempt(() -> handover.release(List.copyOf(owned.keySet())));
        attempt(workers::interruptAndJoin);
        attempt(() -> consumer.close(CloseOptions.timeout(LEAVE_GROUP)));
        attempt(tasks);
        if (deadLetters != null) {
            attempt(deadLetters);
        }
        monitor.publish(clock.getAsLong());
    }

    private void attempt(AutoCloseable step) {
        Thread.interrupted(); // An interrupt stops the pool, but must not cut off the last commit or the leaving.
        try {
            step.close();
        } catch (Throwable failure) {
            fail(failure);
        }
    }

    private void fail(Throwable failure) {
        scheduler.stop(failure);
        log.error("{} is stopping on a failure", settings.name(), failure);
    }

    /** The state of the pool about 100 ms ago, or older while a handover waits. Never blocks. */
    public PoolSnapshot snapshot() {
        return monitor.latest();
    }

    /**
     * Waits until the pool has closed or stopped, and throws what stopped it.
     *
     * @throws RecordFailedException if a record could not be finished
     */
    public void await() throws InterruptedException {
        if (calledFromInside()) {
            throw new IllegalStateException("await() in a handler or listener would wait for itself");
        }
        pollThread.join();
        Throwable failure = scheduler.failure();
        if (failure instanceof RuntimeException exception) {
            throw exception;
        } else if (failure instanceof Error error) {
            throw error;
        } else if (failure != null) {
            throw new KafkaException(failure);
        }
    }

    /**
     * Starts no more records, gives running ones the drain timeout, commits and leaves the group. Waits for all that,
     * unless the caller is a handler or listener of this pool, or is interrupted: the pool then closes on its own.
     */
    @Override
    public void close() {
        scheduler.stop(null);
        if (calledFromInside()) {
            return;
        }
        try {
            pollThread.join(settings.drainTimeout().plus(SHUT_DOWN).toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return;
        }
        if (pollThread.isAlive()) {
            throw new KafkaException(pollThread.getName() + " has not ended. Is a listener or deserializer blocking?");
        }
    }

    private boolean calledFromInside() {
        return Thread.currentThread().equals(pollThread) || workers.includes(Thread.currentThread());
    }
}
