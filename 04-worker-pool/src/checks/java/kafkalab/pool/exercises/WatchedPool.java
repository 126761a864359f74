package kafkalab.pool.exercises;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import kafkalab.pool.exercises.OwnPoolExercise.Job;
import kafkalab.pool.exercises.OwnPoolExercise.Pool;
import kafkalab.support.Deadline;
import kafkalab.support.exercise.Feedback;
import kafkalab.support.history.Recorder;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** One member of a group, which runs the learner's pool on a thread of its own. The check's thread watches it. */
final class WatchedPool implements Job, AutoCloseable {
    private final String topic;
    private final Recorder recorder;
    private final Predicate<ConsumerRecord<?, ?>> held;
    private final WatchedConsumer consumer;
    private final ExecutorService workers = Executors.newFixedThreadPool(8);
    private final Set<ConsumerRecord<?, ?>> running = ConcurrentHashMap.newKeySet();
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private Thread thread;
    private volatile boolean stopping;
    private volatile boolean dead;
    private volatile String complaint;

    /** A record's work lasts for as long as {@code held} is true of it. */
    WatchedPool(Map<String, Object> config, String topic, Recorder recorder, Predicate<ConsumerRecord<?, ?>> held) {
        this.topic = topic;
        this.recorder = recorder;
        this.held = held;
        config.putAll(recorder.commitRecording());
        consumer = new WatchedConsumer(config, recorder, this::requireIdle);
    }

    WatchedPool start(Pool pool) {
        thread = new Thread(() -> run(pool), recorder.name() + "-poll");
        thread.start();
        return this;
    }

    private void run(Pool pool) {
        try (consumer) {
            pool.run(this);
            if (!stopping) {
                complaint = "run returned, although stopping() was false. It has to poll until then.";
            }
        } catch (Throwable failure) {
            ended.completeExceptionally(failure);
        }
        ended.complete(null);
    }

    @Override
    public Consumer<String, String> consumer() {
        return consumer;
    }

    @Override
    public String topic() {
        return topic;
    }

    @Override
    public Executor workers() {
        return workers;
    }

    @Override
    public boolean stopping() {
        return stopping;
    }

    /** A dead member's workers run on, so that none of its threads is left waiting, but their work does not count. */
    @Override
    public void handle(ConsumerRecord<String, String> record) {
        if (Thread.currentThread().equals(thread)) {
            complaint = "handle was called on the poll thread. Give the record to job.workers().";
        }
        if (dead) {
            return;
        }
        recorder.started(withACopyOfItsKey(record));
        running.add(record);
        Deadline.pause(Duration.ofMillis(record.offset() < 3 ? 20 : 1)); // Later records could overtake these.
        Deadline.until("the check to let a record go", Deadline.DEFAULT, () -> dead || !held.test(record));
        if (!dead) {
            consumer.pausedMillis.set(0);
            recorder.finished(withACopyOfItsKey(record));
        }
        running.remove(record);
    }

    /** The history must not keep a key alive, or {@link #keysInMemory} would blame the pool. */
    private static ConsumerRecord<String, String> withACopyOfItsKey(ConsumerRecord<String, String> record) {
        String key = String.valueOf(record.key().toCharArray());
        return new ConsumerRecord<>(record.topic(), record.partition(), record.offset(), key, "");
    }

    private void requireIdle(Collection<TopicPartition> revoked) {
        for (ConsumerRecord<?, ?> record : running) {
            if (revoked.contains(new TopicPartition(topic, record.partition()))) {
                complaint = recorder.name() + " gave up partition " + record.partition() + " while offset "
                        + record.offset() + " was still running. The next owner will run it too.";
            }
        }
    }

    /** Waits for the condition, and fails at once if the pool has ended or broken a rule. */
    void await(String what, BooleanSupplier condition) {
        Deadline.until(what, () -> isAlive() && condition.getAsBoolean());
    }

    /** Throws what ended the pool, or the rule that it broke. */
    boolean isAlive() {
        Feedback.require(
                !consumer.committedALostPartition,
                "%s was evicted, and then committed a partition that it had lost. Another member may own it by now.%n"
                        + "Unless you override onPartitionsLost, it calls onPartitionsRevoked.",
                recorder.name());
        Feedback.require(complaint == null, "%s", complaint);
        if (ended.isDone()) {
            Deadline.get("run to return", ended);
        }
        return !ended.isDone();
    }

    int polled() {
        return consumer.polled.get();
    }

    boolean polledWhilePaused() {
        return consumer.polledWhilePaused;
    }

    /** Whether it has polled with everything paused for over a second since a record last finished. */
    boolean staysPaused() {
        return consumer.pausedMillis.get() > 1200;
    }

    long busyPartitions() {
        return running.stream().map(ConsumerRecord::partition).distinct().count();
    }

    /** A listener that waits for its workers needs them to finish. One that spins gets that once it has used some CPU. */
    boolean isWaitingInRevokeOrPastIt() {
        Long since = consumer.cpuNanosAtRevoke;
        return since != null
                && (consumer.hasRevoked
                        || Set.of(Thread.State.WAITING, Thread.State.TIMED_WAITING)
                                .contains(thread.getState())
                        || cpuNanos() - since > TimeUnit.MILLISECONDS.toNanos(200));
    }

    private long cpuNanos() {
        return ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId());
    }

    void awaitPolls(int count) {
        int target = consumer.polls.get() + count;
        await("your pool to keep polling", () -> consumer.polls.get() >= target);
    }

    long keysInMemory() {
        System.gc();
        return consumer.keys.stream().filter(key -> key.get() != null).count();
    }

    /** Returns once the listener has been called. It may be waiting for its workers. */
    void evict() {
        consumer.evicted = true;
        await("your pool to poll while a record is stuck", () -> !consumer.lost.isEmpty());
    }

    /** First gives the pool the time to commit what has finished since the eviction, if it is going to. */
    void rejoin() {
        await("the running records to finish", running::isEmpty);
        awaitPolls(5);
        consumer.evicted = false;
    }

    void stop() {
        stopping = true;
        Deadline.get("run to return once stopping() is true, and the consumer to close", ended);
        Feedback.require(complaint == null, "%s", complaint);
    }

    /** The member ends inside its next poll: no listener is called, and no later commit reaches the broker. */
    void crash() {
        consumer.crashing = true;
        Deadline.until("your pool to poll while a record is stuck", () -> consumer.crashed);
        dead = true;
        recorder.crashed();
    }

    @Override
    public void close() {
        consumer.crashing = true;
        dead = true;
        stopping = true;
        try {
            Deadline.until("run to end", Duration.ofSeconds(1), ended::isDone);
        } catch (Deadline.Missed stillRunning) {
            thread.interrupt(); // If that does not end it either, the check reports it with its line.
        }
        workers.shutdownNow();
    }
}
