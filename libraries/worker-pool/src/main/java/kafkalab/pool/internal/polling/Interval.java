package kafkalab.pool.internal.polling;

import java.time.Duration;
import java.util.function.LongSupplier;

/** Tells a loop when a periodic job is due. For one thread. */
final class Interval {
    private final long periodNanos;
    private final LongSupplier clock;
    private long last;

    Interval(Duration period, LongSupplier clock) {
        this.periodNanos = period.toNanos();
        this.clock = clock;
        this.last = clock.getAsLong();
    }

    /** Returns true at most once a period. */
    boolean isDue() {
        boolean due = clock.getAsLong() - last >= periodNanos;
        if (due) {
            restart();
        }
        return due;
    }

    void restart() {
        last = clock.getAsLong();
    }
}
