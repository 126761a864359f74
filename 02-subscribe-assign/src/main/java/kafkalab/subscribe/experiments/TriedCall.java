package kafkalab.subscribe.experiments;

import java.util.Optional;

/** A call that Kafka may refuse, and the exception if it did. */
public record TriedCall(Optional<RuntimeException> refusal) {
    /** An exception of another type is a real failure, and is thrown. */
    public static TriedCall of(Class<? extends RuntimeException> refusal, Runnable call) {
        try {
            call.run();
            return new TriedCall(Optional.empty());
        } catch (RuntimeException e) {
            if (!refusal.isInstance(e)) {
                throw e;
            }
            return new TriedCall(Optional.of(e));
        }
    }

    public boolean refused() {
        return refusal.isPresent();
    }

    public String inAWord() {
        return refused() ? "refused" : "accepted";
    }

    @Override
    public String toString() {
        return refusal.map(e -> e.getClass().getSimpleName() + ": " + e.getMessage())
                .orElse(inAWord());
    }
}
