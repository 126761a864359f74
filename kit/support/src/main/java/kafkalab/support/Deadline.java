package kafkalab.support;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.apache.kafka.common.errors.InterruptException;

/**
 * Waits that end, and that say what they waited for. Each runs on the calling thread, so a condition may poll a
 * consumer. An interrupt ends a wait as it ends a poll, with Kafka's {@link InterruptException}.
 */
public final class Deadline {
    /** Long enough for a busy laptop, or for a cluster that keeps Kafka's default timings. */
    public static final Duration DEFAULT = Duration.ofSeconds(45);

    private static final Duration BETWEEN_CHECKS = Duration.ofMillis(5);

    private static final InheritableThreadLocal<Duration> usualLimit = new InheritableThreadLocal<>() {
        @Override
        protected Duration initialValue() {
            return DEFAULT;
        }
    };

    /** A wait ran out. */
    public static final class Missed extends LabException {
        Missed(String what, Duration limit) {
            super("Gave up after " + inWords(limit) + " waiting for " + what + ".");
        }
    }

    private final String what;
    private final Duration limit;
    private final long start = System.nanoTime();

    private Deadline(String what, Duration limit) {
        this.what = what;
        this.limit = limit;
    }

    /** Replaces {@link #DEFAULT}, so that an exercise fails within seconds and still says what it waited for. */
    public static void limitThisThreadAndItsChildren(Duration limit) {
        usualLimit.set(limit);
    }

    /** Starts the clock for a loop of your own, which calls {@link #check} on every turn. */
    public static Deadline waitingFor(String what) {
        return waitingFor(what, usualLimit.get());
    }

    public static Deadline waitingFor(String what, Duration limit) {
        return new Deadline(what, limit);
    }

    public void check() {
        if (System.nanoTime() - start > limit.toNanos()) {
            throw new Missed(what, limit);
        }
    }

    public static void until(String what, BooleanSupplier condition) {
        until(what, usualLimit.get(), condition);
    }

    public static void until(String what, Duration limit, BooleanSupplier condition) {
        Deadline deadline = waitingFor(what, limit);
        while (!condition.getAsBoolean()) {
            deadline.check();
            pause(BETWEEN_CHECKS);
        }
    }

    public static <T> T get(String what, Future<T> future) {
        return get(what, usualLimit.get(), future);
    }

    /** The future's value. If it failed with an unchecked exception, as Kafka's do, that exception is thrown. */
    public static <T> T get(String what, Duration limit, Future<T> future) {
        try {
            return future.get(limit.toNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
            throw new Missed(what, limit);
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause
                    ? cause
                    : new LabException("Failed while waiting for " + what + ": " + e.getCause(), e.getCause());
        }
    }

    public static void await(String what, CountDownLatch latch) {
        try {
            if (!latch.await(usualLimit.get().toNanos(), TimeUnit.NANOSECONDS)) {
                throw new Missed(what, usualLimit.get());
            }
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    public static void join(Thread thread) {
        until("thread " + thread.getName() + " to end", () -> !thread.isAlive());
    }

    /** Lets time pass, as simulated work does. To wait for something to happen, use {@link #until}. */
    public static void pause(Duration time) {
        try {
            TimeUnit.NANOSECONDS.sleep(time.toNanos());
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    private static String inWords(Duration time) {
        return time.toMillis() % 1000 == 0 ? time.toSeconds() + " s" : time.toMillis() + " ms";
    }
}
