package kafkalab.trial.stage;

/** The scenario cannot go on, because of what the consumer does or does not do. The message says which. */
public final class GaveUp extends RuntimeException {
    GaveUp(String reason) {
        super(reason);
    }
}
