package kafkalab.deserializers.experiments;

import kafkalab.support.Observation;
import kafkalab.support.console.Narrator;

/** What the learner reads of an observation, on one line. */
final class Printed {
    private Printed() {}

    static String of(Observation seen) {
        Narrator out = Narrator.silent();
        seen.narrate(out);
        return String.join(" ", out.takeTranscript()).replaceAll(" +", " ");
    }
}
