package kafkalab.oldvsnew.exactlyonce;

import kafkalab.support.Observation;
import kafkalab.support.console.Narrator;

/** What the learner reads of an observation, on one line. */
public final class Narration {
    private Narration() {}

    public static String of(Observation seen) {
        Narrator out = Narrator.silent();
        seen.narrate(out);
        return String.join(" ", out.takeTranscript()).replaceAll("\\s+", " ");
    }
}
