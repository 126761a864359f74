package kafkalab.subscribe.experiments;

/** Tries a call that Kafka may refuse. */
public final class TriedCall {
    public static final String NONE = "accepted";

    private TriedCall() {}

    /** The exception as a line of text, or {@link #NONE}. One of another type is a real failure, and is thrown. */
    public static String of(Class<? extends RuntimeException> expected, Runnable call) {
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

    public static String inAWord(String outcome) {
        return outcome.equals(NONE) ? NONE : "refused";
    }
}
