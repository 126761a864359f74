package kafkalab.pool;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import kafkalab.pool.PoolState.Status;
import kafkalab.pool.internal.clients.AdminTopicLookup;
import kafkalab.pool.internal.clients.Clients;
import kafkalab.pool.internal.clients.DeadLetterTopic;
import kafkalab.pool.internal.clients.TopicIds;
import kafkalab.pool.internal.clients.TopicLookup;
import kafkalab.pool.internal.polling.PollLoop;
import kafkalab.pool.internal.polling.PoolMonitor;
import kafkalab.pool.internal.polling.PoolSettings;
import kafkalab.pool.internal.scheduling.KeyScheduler;
import kafkalab.pool.internal.workers.ConsumerWorker;
import kafkalab.pool.internal.workers.Decoder;
import kafkalab.pool.internal.workers.Recovery;
import kafkalab.pool.internal.workers.WorkerThreads;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.UnreleasedInstanceIdException;
import org.apache.kafka.common.serialization.Deserializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One consumer that feeds many workers, and commits only what they have finished.
 *
 * <p>Each record is handled at least once, in key order while this process owns its partition, and a clean handover
 * repeats none. A crash repeats the work since the last commit. A record that is still running when its member is
 * evicted, or that outlasts the drain timeout, can overlap with the next owner.
 *
 * <p>The public methods are for any thread. All else runs on the poll thread.
 */
public final class ConsumerThreadHandler<K, V> implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(ConsumerThreadHandler.class);

    /** More than the steps after draining can take together. */
    private static final Duration SHUT_DOWN = Duration.ofSeconds(45);

    /** Twice the longest session that a broker allows by default under KIP-848. */
    private static final Duration OLD_SESSION = Duration.ofMinutes(2);

    private static final Duration BETWEEN_JOINS = Duration.ofSeconds(1);

    private final Clients clients;
    private final PoolSettings settings;
    private final Decoder<K, V> decoder;
    final KeyScheduler<K, V> scheduler;
    private final PoolMonitor monitor;
    private final WorkerThreads workers;
    private final Thread pollThread;
    private final Supplier<PollLoop<K, V>> loops;
    private final CompletableFuture<Void> termination = new CompletableFuture<>();
    private PollLoop<K, V> loop;

    /** Begins a pool. {@code config} is an ordinary consumer configuration, and needs a {@code group.id}. */
    public static <K, V> PoolBuilder<K, V> builder(
            Map<String, ?> config, Deserializer<K> keyDeserializer, Deserializer<V> valueDeserializer) {
        return new PoolBuilder<>(config, keyDeserializer, valueDeserializer);
    }

    ConsumerThreadHandler(
            Clients clients,
            PoolSettings settings,
            Decoder<K, V> decoder,
            RecordHandler<K, V> handler,
            FailurePolicy<K, V> policy,
            LongSupplier clock) {
        this.clients = clients;
        this.settings = settings;
        this.decoder = decoder;
        scheduler = new KeyScheduler<>(settings.workers(), clock);
        Recovery<K, V> recovery = new Recovery<>(scheduler, policy, settings.retries(), clients.deadLetters());
        monitor = new PoolMonitor(scheduler, recovery, clients.topicIds(), settings, clock);
        Runnable worker = new ConsumerWorker<>(scheduler, decoder, handler, recovery);
        workers = new WorkerThreads(settings.threadFactory(), settings.workers(), worker);
        pollThread = new Thread(this::run, settings.name() + "-poll");
        pollThread.setDaemon(false);
        loops = () -> new PollLoop<>(clients, settings, scheduler, decoder, monitor, clock);
        loop = loops.get();
    }

    ConsumerThreadHandler<K, V> start() {
        try {
            startWorkers();
            startPolling();
            return this;
        } catch (RuntimeException | Error failure) {
            scheduler.stop(failure); // Ends the workers that did start.
            attempt(loop);
            throw failure;
        }
    }

    void startWorkers() {
        workers.start();
    }

    void startPolling() {
        pollThread.start();
    }

    void turn() {
        loop.turn();
    }

    void run() {
        try {
            checkDeadLetterTopic();
            fitFetchesToPartitions();
            pollUntilStopped();
        } catch (Throwable failure) {
            fail(failure);
        } finally {
            shutDown();
        }
    }

    /** The first consumer is made at once, so that start() can throw for a bad setting. It has not polled yet. */
    private void fitFetchesToPartitions() {
        TopicIds topics = clients.topicIds();
        if (topics.askAndWait() && !settings.overridesFor(topics.partitions()).isEmpty()) {
            loop.close();
            loop = loops.get();
        }
    }

    /** Now, and not at the first bad record, which may come at night. */
    private void checkDeadLetterTopic() throws InterruptedException {
        DeadLetterTopic topic = settings.deadLetterTopic().orElse(null);
        if (topic != null) {
            try (TopicLookup lookup = new AdminTopicLookup(topic.producerConfig())) {
                topic.check(lookup, cause -> {
                    monitor.connecting("It is looking for its deadLetterTopic. "
                            + PoolMonitor.noAnswerFrom(topic.address(), cause));
                    return !scheduler.stopped();
                });
            }
        }
    }

    /**
     * Under KIP-848 a static member that has crashed keeps its place until its session ends. A consumer that is refused
     * for that cannot be used again.
     */
    private void pollUntilStopped() throws InterruptedException {
        long refusedSince = 0;
        for (int refusals = 0; ; refusals++) {
            try {
                loop.run();
                return;
            } catch (UnreleasedInstanceIdException refusal) {
                if (refusals == 0 || loop.hasJoined()) {
                    refusedSince = System.nanoTime();
                } else if (System.nanoTime() - refusedSince > OLD_SESSION.toNanos()) {
                    throw new KafkaException(
                            "Gave up after " + OLD_SESSION.toSeconds() + " s waiting for the group.instance.id to be"
                                    + " released. Is another process using it?",
                            refusal);
                }
                monitor.connecting("It waits for the session of the last member with its group.instance.id to end.");
                loop.abandon();
                loop.close();
                TimeUnit.NANOSECONDS.sleep(BETWEEN_JOINS.toNanos());
                loop = loops.get();
            }
        }
    }

    /** Each step runs whatever became of the one before. */
    private void shutDown() {
        attempt(loop::release);
        attempt(workers::interruptAndJoin);
        attempt(loop);
        attempt(decoder);
        attempt(clients);
        monitor.publishLast();
        Throwable failure = scheduler.failure();
        if (failure == null) {
            termination.complete(null);
        } else {
            termination.completeExceptionally(failure);
        }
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

    /** The pool's counts about 100 ms ago, or older while a handover waits. Never blocks. */
    public PoolSnapshot snapshot() {
        return monitor.snapshot();
    }

    /** Whether the pool is well, and if not, why. Never blocks. */
    public PoolState state() {
        Throwable failure = scheduler.failure();
        if (failure != null) {
            return new PoolState(Status.FAILED, failure.toString());
        } else if (termination.isDone()) {
            return new PoolState(Status.CLOSED, "It has been closed.");
        }
        return scheduler.stopped() ? new PoolState(Status.CLOSING, "It is finishing its work.") : monitor.state();
    }

    /**
     * Completes when the pool has ended: normally after a close, and else with what stopped it. Completing or cancelling
     * it does nothing to the pool.
     */
    public CompletableFuture<Void> termination() {
        return termination.copy();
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
        // What follows the termination runs on the poll thread. If that is System.exit, a shutdown hook gets here.
        if (calledFromInside() || termination.isDone()) {
            return;
        }
        try {
            pollThread.join(settings.drainTimeout().plus(SHUT_DOWN).toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return;
        }
        if (pollThread.isAlive() && !termination.isDone()) {
            throw new KafkaException(pollThread.getName() + " has not ended. Is a listener or deserializer blocking?");
        }
    }

    private boolean calledFromInside() {
        return Thread.currentThread().equals(pollThread) || workers.includes(Thread.currentThread());
    }
}
