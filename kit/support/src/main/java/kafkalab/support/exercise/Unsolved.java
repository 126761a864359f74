package kafkalab.support.exercise;

import java.net.URI;
import java.util.Optional;
import kafkalab.support.exercise.Failure.Reason;
import org.jspecify.annotations.Nullable;

/** An answer failed a check. The message is the feedback, with what to do next. */
public final class Unsolved extends AssertionError {
    private final Failure failure;
    private final @Nullable URI picture;

    Unsolved(Failure failure, Class<?> starter, @Nullable URI picture) {
        super(
                "\n" + failure.feedback()
                        + (picture == null ? "" : "\nPicture: " + picture)
                        + "\nEdit:    src/test/java/" + starter.getName().replace('.', '/') + ".java"
                        + "\nHint:    ./lab hint " + starter.getSimpleName(),
                // Only an exception's stack says anything about the learner's code. JUnit's own would bury the
                // feedback.
                failure.reason() == Reason.EXCEPTION ? failure.cause() : null);
        setStackTrace(new StackTraceElement[0]);
        this.failure = failure;
        this.picture = picture;
    }

    public Reason reason() {
        return failure.reason();
    }

    /** What happened, without the advice. */
    public String feedback() {
        return failure.feedback();
    }

    /** The page that draws the check's history, if it recorded one. */
    public Optional<URI> picture() {
        return Optional.ofNullable(picture);
    }
}
