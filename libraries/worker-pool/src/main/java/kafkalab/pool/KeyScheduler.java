package kafkalab.pool;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongSupplier;
import kafkalab.pool.KeyQueues.Attempt;
import kafkalab.pool.PartitionProgress.Slot;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;

/**
 * The one place where the poll thread and the workers meet: tasks go in, and finished slots come out.
 *
 * <p>{@code lock} guards every field; the volatile ones may also be read without it. No user code runs under it. It is
 * not a monitor, because waiting in one pins a virtual thread before JDK 24.
 */
final class KeyScheduler<K, V> {
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition workIsReady = lock.newCondition();
    private final Condition workHasEnded = lock.newCondition();
    private final KeyQueues<K, V> queues;
    private final LongSupplier clock;

    private List<Slot> finished = new ArrayList<>();
    private long finishedInAll;
    private int finishedWanted;
    private int running;
    private int idleWorkers;
    private boolean workerIsWaking;

    private volatile long stoppedAt;
    private volatile boolean stopped;
    private volatile @Nullable Throwable failure;

    record Counts(int running, int retrying, long finished) {}

    KeyScheduler(int workers, LongSupplier clock) {
        this.queues = new KeyQueues<>(workers);
        this.clock = clock;
    }

    // Called by workers. Each reports one record and takes the next under one acquisition of the lock.

    /** Waits for a record. Returns null once the scheduler has stopped. */
    @Nullable
    Attempt<K, V> take() {
        lock.lock();
        try {
            return awaitAttempt();
        } finally {
            lock.unlock();
        }
    }

    @Nullable
    Attempt<K, V> finishAndTake(Attempt<K, V> attempt) {
        lock.lock();
        try {
            queues.finish(attempt);
            finished.add(attempt.task().slot());
            finishedInAll++;
            leave(attempt);
            return awaitAttempt();
        } finally {
            lock.unlock();
        }
    }

    @Nullable
    Attempt<K, V> retryAndTake(Attempt<K, V> attempt, Duration backoff) {
        lock.lock();
        try {
            if (attempt.task().ownership().ended) {
                queues.finish(attempt); // Frees the key. The slot stays unfinished, so the next owner tries again.
            } else {
                queues.retry(attempt, clock.getAsLong() + backoff.toNanos());
            }
            leave(attempt);
            return awaitAttempt();
        } finally {
            lock.unlock();
        }
    }

    /** Stops the pool. The key is never freed, so nothing overtakes the failed record. */
    void fail(Attempt<K, V> attempt, RecordFailedException cause) {
        locked(() -> {
            stop(cause);
            leave(attempt);
        });
    }

    private @Nullable Attempt<K, V> awaitAttempt() {
        while (!stopped && !queues.hasReady()) {
            idleWorkers++;
            workIsReady.awaitUninterruptibly();
            idleWorkers--;
            workerIsWaking = false;
        }
        if (stopped) {
            return null;
        }
        Attempt<K, V> attempt = queues.start();
        running++;
        attempt.task().ownership().running++;
        wakeOneWorker();
        return attempt;
    }

    /** Each woken worker wakes the next while work remains, so quick handlers never wake a crowd to fight for it. */
    private void wakeOneWorker() {
        if (idleWorkers > 0 && !workerIsWaking && queues.hasReady()) {
            workerIsWaking = true;
            workIsReady.signal();
        }
    }

    private void leave(Attempt<K, V> attempt) {
        Ownership ownership = attempt.task().ownership();
        running--;
        ownership.running--;
        if (ownership.ended || finished.size() == finishedWanted) {
            workHasEnded.signal();
        }
    }

    // Called by the poll thread.

    void submit(List<Task<K, V>> tasks) {
        locked(() -> {
            tasks.forEach(queues::add);
            wakeOneWorker();
        });
    }

    /** Returns what has finished since the last call, and lets the retries that are due run. */
    List<Slot> collect() {
        lock.lock();
        try {
            queues.releaseDueRetries(clock.getAsLong());
            wakeOneWorker();
            List<Slot> slots = finished;
            finished = new ArrayList<>(slots.size());
            return slots;
        } finally {
            lock.unlock();
        }
    }

    /** Waits until there are {@code count} slots to collect. Returns the nanoseconds that are left. */
    long awaitFinished(int count, long nanos) {
        lock.lock();
        try {
            finishedWanted = count;
            return finished.size() < count ? awaitEndOfWork(nanos) : nanos;
        } finally {
            lock.unlock();
        }
    }

    /**
     * Ends the ownerships: none of their records starts after this. Then waits for those that are running, and
     * returns how many still are.
     */
    int withdraw(Collection<Ownership> ownerships, Duration patience) {
        lock.lock();
        try {
            ownerships.forEach(ownership -> ownership.ended = true);
            queues.withdrawEnded();
            long nanos = patience.toNanos();
            while (nanos > 0 && runningIn(ownerships) > 0) {
                nanos = awaitEndOfWork(nanos);
            }
            return runningIn(ownerships);
        } finally {
            lock.unlock();
        }
    }

    private static int runningIn(Collection<Ownership> ownerships) {
        return ownerships.stream().mapToInt(ownership -> ownership.running).sum();
    }

    @SuppressWarnings("WaitNotInLoop") // The loops are in the callers.
    private long awaitEndOfWork(long nanos) {
        try {
            return workHasEnded.awaitNanos(nanos);
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    Counts counts() {
        lock.lock();
        try {
            return new Counts(running, queues.retrying(), finishedInAll);
        } finally {
            lock.unlock();
        }
    }

    // Called by any thread.

    /** No record starts after this. The first cause is the one that is kept. */
    void stop(@Nullable Throwable cause) {
        locked(() -> {
            if (failure == null) {
                failure = cause;
            }
            if (!stopped) {
                stoppedAt = clock.getAsLong();
                stopped = true;
                workIsReady.signalAll();
            }
        });
    }

    boolean stopped() {
        return stopped;
    }

    Duration timeSinceStop() {
        return stopped ? Duration.ofNanos(clock.getAsLong() - stoppedAt) : Duration.ZERO;
    }

    @Nullable
    Throwable failure() {
        return failure;
    }

    private void locked(Runnable action) {
        lock.lock();
        try {
            action.run();
        } finally {
            lock.unlock();
        }
    }
}
