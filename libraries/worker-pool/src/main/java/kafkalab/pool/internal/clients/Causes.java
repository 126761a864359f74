package kafkalab.pool.internal.clients;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Reads the exceptions inside an exception. */
public final class Causes {
    /** A chain of causes can be a circle. */
    private static final int DEEPEST = 32;

    private Causes() {}

    /** The failure itself, and then its causes from the outside in. */
    public static List<Throwable> of(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(DEEPEST)
                .toList();
    }

    public static Throwable rootOf(Throwable failure) {
        List<Throwable> causes = of(failure);
        return causes.get(causes.size() - 1);
    }
}
