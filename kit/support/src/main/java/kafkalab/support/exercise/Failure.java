package kafkalab.support.exercise;

import org.jspecify.annotations.Nullable;

/** How an answer failed a check, with a few lines for the learner. */
public record Failure(
        Reason reason, String feedback, @Nullable Throwable cause) {
    public enum Reason {
        ASSERTION,
        EXCEPTION,
        HANG,
        LEAK
    }
}
