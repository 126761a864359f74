package kafkalab.pool.internal.workers;

import java.time.Duration;

/** How often a record is tried, with a pause that doubles from {@code firstBackoff} up to {@code maxBackoff}. */
public record RetryPolicy(int maxAttempts, Duration firstBackoff, Duration maxBackoff) {

    public Duration backoffAfter(int attempt) {
        double doubled = Math.scalb((double) firstBackoff.toNanos(), attempt - 1);
        return Duration.ofNanos((long) Math.min(doubled, (double) maxBackoff.toNanos()));
    }
}
