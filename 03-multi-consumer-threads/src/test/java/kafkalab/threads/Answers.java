package kafkalab.threads;

import kafkalab.support.Observation;
import kafkalab.support.console.Narrator;

/** Lets a test check the words that the learner reads. */
public final class Answers {
    private Answers() {}

    /** The observation's last sentences, after the arrow, as one line. */
    public static String of(Observation seen) {
        Narrator out = Narrator.silent();
        seen.narrate(out);
        String text = String.join(" ", out.takeTranscript()).replaceAll(" +", " ");
        return text.substring(text.lastIndexOf("=> ") + 3);
    }
}
