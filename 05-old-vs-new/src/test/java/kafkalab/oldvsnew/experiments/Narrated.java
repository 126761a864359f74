package kafkalab.oldvsnew.experiments;

import static org.assertj.core.api.Assertions.assertThat;

import kafkalab.support.Experiment;
import kafkalab.support.Lab;
import kafkalab.support.Observation;

/** Runs an experiment as the lesson does, so that a test also covers what the learner reads. */
final class Narrated {
    private Narrated() {}

    static <O extends Observation> O run(Experiment<O> experiment, Lab lab, String... phrases) throws Exception {
        O seen = experiment.run(lab);
        seen.narrate(lab.out());
        assertThat(String.join(" ", lab.out().takeTranscript())).containsIgnoringWhitespaces(phrases);
        return seen;
    }
}
