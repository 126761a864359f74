package kafkalab.support;

import org.jspecify.annotations.Nullable;

/** A failure whose message says all that the learner needs, so it is printed with no stack trace. */
public class LabException extends RuntimeException {
    public LabException(String message) {
        super(message);
    }

    public LabException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** The innermost cause, which is where Kafka usually says what is wrong. */
    public static Throwable rootCause(Throwable failure) {
        return failure.getCause() == null ? failure : rootCause(failure.getCause());
    }
}
