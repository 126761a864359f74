package kafkalab.support;

/**
 * Answers one question about Kafka by trying it. The lesson's main prints what it observed, and a test asserts on the
 * same observation.
 */
public interface Experiment<O extends Observation> {
    /** What the learner types to run it, such as {@code first-record}. */
    String name();

    /** The question to predict the answer to. */
    String question();

    O run(Lab lab) throws Exception;

    /**
     * Whether this is left out when the whole lesson runs. Such an experiment is a picocli mixin: it takes its input
     * through {@code @Option} fields. If it has none, picocli needs it marked {@code @Command}.
     */
    default boolean onlyByName() {
        return false;
    }
}
