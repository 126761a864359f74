package kafkalab.subscribe.experiments;

/** Tries a call that Kafka may refuse. */
final class Refusal {
    static final String NONE = "accepted";

    private Refusal() {}

    /** The exception as a line of text, or {@link #NONE}. One of another type is a real failure, and is thrown. */
    static String of(Class<? extends RuntimeException> expected, Runnable call) {
        try {
            call.run();
            return NONE;
        } catch (RuntimeException e) {
            if (!expected.isInstance(e)) {
                throw e;
            }
            return e.getClass().getSimpleName() + ": " + e.getMessage();
        }
    }

    static String inAWord(String outcome) {
        return outcome.equals(NONE) ? NONE : "refused";
    }
}
