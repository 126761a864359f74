package kafkalab.pool.internal.scheduling;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongSupplier;
import kafkalab.pool.internal.offsets.PartitionProgress.Slot;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;

/**
 * The one place where the poll thread and the workers meet: tasks go in, and finished slots come out.
 *
 * <p>{@code lock} guards every field; the volatile ones may also be read without it. No user code runs under it. It is
 * not a monitor, because waiting in one pins a virtual thread before JDK 24.
 */
public final class KeyScheduler<K, V> {
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition workIsReady = lock.newCondition();
    private final Condition workHasEnded = lock.newCondition();
    private final KeyQueues<K, V> queues;
    private final OutageDetector outage = new OutageDetector();
    private final LongSupplier clock;

    private List<Slot> finished = new ArrayList<>();
    private long finishedInAll;
    private int finishedWanted;
    private int running;
    private int idleWorkers;
    private boolean workerIsWaking;

    private volatile long leaseEnd;

    /** As of the last {@link #collect}. */
    private volatile boolean inOutage;

    private volatile long stoppedAt;
    private volatile boolean stopped;
    private volatile @Nullable Throwable failure;

    public record Counts(int running, int retrying, long finished) {}

    /**
     * What the other records say about one that has failed.
     *
     * @param strikes how often it has failed outside an outage
     * @param othersFailToo whether an outage could be the cause this time
     */
    public record Evidence(int strikes, boolean othersFailToo) {}

    public KeyScheduler(int workers, LongSupplier clock) {
        this.queues = new KeyQueues<>(workers);
        this.clock = clock;
        this.leaseEnd = clock.getAsLong();
    }

    // Called by whoever makes an attempt.

    /** Waits for a record. Returns null once the scheduler has stopped. */
    public @Nullable Attempt<K, V> take() {
        lock.lock();
        try {
            return awaitAttempt();
        } finally {
            lock.unlock();
        }
    }

    /** Reports a success and waits for the next record, under one acquisition of the lock. */
    public @Nullable Attempt<K, V> finishAndTake(Attempt<K, V> attempt) {
        lock.lock();
        try {
            outage.succeeded(attempt);
            finish(attempt);
            return awaitAttempt();
        } finally {
            lock.unlock();
        }
    }

    /** Finishes a record whose dead letter is written. */
    public void giveUp(Attempt<K, V> attempt) {
        locked(() -> {
            outage.gaveUp(attempt);
            finish(attempt);
        });
    }

    /** Notes a failure that could come from an outage. The attempt keeps its hold. */
    public Evidence weigh(Attempt<K, V> attempt) {
        lock.lock();
        try {
            long now = clock.getAsLong();
            outage.failed(attempt, now);
            if (!attempt.isProbe() && !outage.isOutage(now)) {
                attempt.lane().strikes++;
            }
            return new Evidence(attempt.lane().strikes, attempt.isProbe() || outage.suspects());
        } finally {
            lock.unlock();
        }
    }

    public void retry(Attempt<K, V> attempt, Duration backoff, boolean evenInOutage) {
        locked(() -> {
            if (attempt.task().ownership().ended) {
                queues.finish(attempt); // Frees the key. The slot stays unfinished, so the next owner tries again.
            } else {
                queues.retry(attempt, clock.getAsLong() + backoff.toNanos(), evenInOutage);
            }
            leave(attempt);
        });
    }

    /** Stops the pool. The key is never freed, so nothing overtakes the failed record. */
    public void fail(Attempt<K, V> attempt, Throwable cause) {
        locked(() -> {
            stop(cause);
            leave(attempt);
        });
    }

    private void finish(Attempt<K, V> attempt) {
        queues.finish(attempt);
        finished.add(attempt.task().slot());
        finishedInAll++;
        leave(attempt);
    }

    private @Nullable Attempt<K, V> awaitAttempt() {
        long now = clock.getAsLong();
        while (!stopped && !mayStart(now)) {
            idleWorkers++;
            workIsReady.awaitUninterruptibly();
            idleWorkers--;
            workerIsWaking = false;
            now = clock.getAsLong();
        }
        if (stopped) {
            return null;
        }
        Attempt<K, V> attempt = start(now);
        running++;
        attempt.task().ownership().running++;
        wakeOneWorker(now);
        return attempt;
    }

    /** Workers read the clock themselves, so they stop on time even if the poll thread stands still. */
    private boolean mayStart(long now) {
        return queues.hasReady() && now - leaseEnd < 0 && (!mustProbe(now) || outage.probeIsDue(now));
    }

    private boolean mustProbe(long now) {
        return outage.allowsOnlyProbes(now) && !queues.hasUrgent();
    }

    private Attempt<K, V> start(long now) {
        if (!mustProbe(now)) {
            return queues.start();
        }
        outage.probed(now);
        return queues.startProbe();
    }

    /** Each woken worker wakes the next while work remains, so quick handlers never wake a crowd to fight for it. */
    private void wakeOneWorker(long now) {
        if (idleWorkers > 0 && !workerIsWaking && mayStart(now)) {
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

    /** No record starts after this time, until it is moved. */
    public void leaseUntil(long end) {
        boolean hadRunOut = !holdsLease();
        leaseEnd = end;
        if (hadRunOut) {
            locked(() -> wakeOneWorker(clock.getAsLong()));
        }
    }

    public void submit(List<Task<K, V>> tasks) {
        locked(() -> {
            tasks.forEach(queues::add);
            wakeOneWorker(clock.getAsLong());
        });
    }

    /** Returns what has finished since the last call, and lets the retries that are due run. */
    public List<Slot> collect() {
        lock.lock();
        try {
            long now = clock.getAsLong();
            queues.releaseDueRetries(now);
            wakeOneWorker(now);
            inOutage = outage.isOutage(now);
            List<Slot> slots = finished;
            finished = new ArrayList<>(slots.size());
            return slots;
        } finally {
            lock.unlock();
        }
    }

    /** Waits until there are {@code count} slots to collect. Returns the nanoseconds that are left. */
    public long awaitFinished(int count, long nanos) {
        lock.lock();
        try {
            finishedWanted = count;
            return finished.size() < count ? awaitEndOfWork(nanos) : nanos;
        } finally {
            lock.unlock();
        }
    }

    /** Ends the ownerships: none of their records starts after this. */
    public void withdraw(Collection<Ownership> ownerships) {
        locked(() -> {
            ownerships.forEach(ownership -> ownership.ended = true);
            queues.withdrawEnded();
            outage.forgetEndedOwnerships();
        });
    }

    /** Waits for the running records of ownerships that have ended, and returns how many still are running. */
    public int awaitNoneRunning(Collection<Ownership> ownerships, long patienceNanos) {
        lock.lock();
        try {
            long nanos = patienceNanos;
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

    public Counts counts() {
        lock.lock();
        try {
            return new Counts(running, queues.retrying(), finishedInAll);
        } finally {
            lock.unlock();
        }
    }

    // Called by any thread.

    /** Whether no record is running, and none may start now. */
    public boolean isIdle() {
        lock.lock();
        try {
            return running == 0 && (stopped || !mayStart(clock.getAsLong()));
        } finally {
            lock.unlock();
        }
    }

    /** No record starts after this. The first cause is the one that is kept. */
    public void stop(@Nullable Throwable cause) {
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

    public boolean inOutage() {
        return inOutage;
    }

    public boolean holdsLease() {
        return clock.getAsLong() - leaseEnd < 0;
    }

    public boolean stopped() {
        return stopped;
    }

    public Duration timeSinceStop() {
        return stopped ? Duration.ofNanos(clock.getAsLong() - stoppedAt) : Duration.ZERO;
    }

    public @Nullable Throwable failure() {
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
