package kafkalab.benchmark.speed;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReference;
import kafkalab.benchmark.Machine;
import kafkalab.pool.Ordering;
import kafkalab.support.Deadline;
import kafkalab.support.LabException;

/**
 * Checks that each record is handled once and in key order, and times them from the first start to the last finish.
 * Any thread may call it. It is part of every contender's handler, so it takes no lock.
 */
final class Tally {
    /** Less than a parent waits for a line, so that the parent can show this side's reason. */
    private static final Duration PATIENCE = Deadline.DEFAULT.minusSeconds(5);

    /** Readings of the clock and of the JVM's CPU time. */
    record Moment(long nanos, long cpuNanos) {
        static Moment now() {
            return new Moment(System.nanoTime(), Machine.cpuNanos());
        }

        Moment minus(Moment earlier) {
            return new Moment(nanos - earlier.nanos, cpuNanos - earlier.cpuNanos);
        }
    }

    private final int records;
    private final boolean ordered;
    private final AtomicLongArray seen;
    private final AtomicIntegerArray finishedOfKey;
    private final AtomicInteger finished = new AtomicInteger();
    private final AtomicReference<Moment> first = new AtomicReference<>();
    private final CompletableFuture<Moment> last = new CompletableFuture<>();

    Tally(ContenderPlan plan) {
        this(
                plan.records(),
                plan.workload().keyBound(plan.records()),
                plan.contender().keepsOrder() && plan.workload().ordering != Ordering.NONE);
    }

    Tally(int records, int keys, boolean ordered) {
        this.records = records;
        this.ordered = ordered;
        seen = new AtomicLongArray(records / Long.SIZE + 1);
        finishedOfKey = new AtomicIntegerArray(keys);
    }

    void started(Stamp stamp) {
        if (first.get() == null) {
            first.compareAndSet(null, Moment.now());
        }
        if (ordered && finishedOfKey.get(stamp.key()) != stamp.sequence()) {
            fail(stamp, "started out of its key's order");
        }
    }

    /** Returns how many records have finished. */
    int finished(Stamp stamp) {
        finishedOfKey.setRelease(stamp.key(), stamp.sequence() + 1);
        long bit = 1L << (stamp.id() % Long.SIZE);
        if ((seen.getAndAdd(stamp.id() / Long.SIZE, bit) & bit) != 0) {
            fail(stamp, "was handled twice");
        }
        int count = finished.incrementAndGet();
        if (count == records) {
            last.complete(Moment.now());
        }
        return count;
    }

    private void fail(Stamp stamp, String what) {
        last.completeExceptionally(new LabException("Record " + stamp.id() + " " + what + "."));
    }

    /** Waits for every record, and returns the time and the CPU that they took. */
    Moment await() {
        try {
            return Deadline.get("all " + records + " records", PATIENCE, last).minus(start());
        } catch (Deadline.Missed e) {
            throw new LabException(e.getMessage() + " " + finished.get() + " were handled.", e);
        }
    }

    Moment start() {
        return requireNonNull(first.get(), "No record has started");
    }
}
