package kafkalab.subscribe.experiments;

import static org.assertj.core.api.Assertions.assertThat;

import kafkalab.support.Experiment;
import kafkalab.support.Lab;
import kafkalab.support.Observation;

/** Runs an experiment as the lesson does, so that a test also covers the answer that the learner reads. */
final class Narrated {
    private Narrated() {}

    static <O extends Observation> O run(Experiment<O> experiment, Lab lab, String answer) {
        O seen;
        try {
            seen = experiment.run(lab);
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new AssertionError(e);
        }
        seen.narrate(lab.out());
        assertThat(String.join(" ", lab.out().takeTranscript())).containsIgnoringWhitespaces(answer);
        return seen;
    }
}
