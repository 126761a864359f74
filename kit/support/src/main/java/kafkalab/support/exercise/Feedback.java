package kafkalab.support.exercise;

import com.google.errorprone.annotations.FormatMethod;
import java.util.Locale;
import kafkalab.support.history.Verdict;
import org.jspecify.annotations.Nullable;

/** Assertions whose whole message is a sentence for the learner. */
public final class Feedback {
    private Feedback() {}

    @FormatMethod
    public static void require(boolean condition, String format, @Nullable Object... args) {
        if (!condition) {
            throw new AssertionError(String.format(Locale.ROOT, format, args));
        }
    }

    /** Fails with the checker's findings, such as "offsets 17-19 of partition 2 were committed but never processed". */
    public static void requireClean(Verdict verdict) {
        require(verdict.isClean(), "%s", verdict);
    }
}
