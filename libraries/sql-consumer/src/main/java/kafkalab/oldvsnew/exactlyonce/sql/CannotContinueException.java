package kafkalab.oldvsnew.exactlyonce.sql;

import org.jspecify.annotations.Nullable;

/** The consumer has stopped rather than lose or repeat a record. Results and stored offsets still agree. */
public final class CannotContinueException extends RuntimeException {
    CannotContinueException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
