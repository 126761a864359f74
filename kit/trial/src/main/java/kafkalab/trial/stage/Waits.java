package kafkalab.trial.stage;

import java.time.Duration;

/**
 * How long the lab waits for a consumer.
 *
 * @param patience for any sign of progress, before it gives up
 * @param commitWait for a commit to pass a record that it holds, and for a record that a commit has passed
 */
public record Waits(Duration patience, Duration commitWait) {
    /** The first covers a session of 45 s, and the second an auto-commit every 5 s. */
    public static final Waits USUAL = new Waits(Duration.ofSeconds(60), Duration.ofSeconds(7));
}
