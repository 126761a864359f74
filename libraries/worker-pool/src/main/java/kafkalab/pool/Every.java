package kafkalab.pool;

import java.time.Duration;

/** Tells a loop when a periodic job is due. For one thread. */
final class Every {
    private final long periodNanos;
    private long last;

    Every(Duration period, long now) {
        this.periodNanos = period.toNanos();
        this.last = now;
    }

    /** Returns true at most once a period. */
    boolean isDue(long now) {
        boolean due = now - last >= periodNanos;
        if (due) {
            last = now;
        }
        return due;
    }
}
