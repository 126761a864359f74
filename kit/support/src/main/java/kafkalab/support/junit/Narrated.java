package kafkalab.support.junit;

import static org.junit.jupiter.api.Assertions.assertTrue;

import kafkalab.support.Experiment;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.console.Narrator;

/** Lets a test check the words that the learner reads, wherever the lines happen to wrap. */
public final class Narrated {
    private Narrated() {}

    /** Runs the experiment as the lesson does, and fails unless it prints each phrase. White space is ignored. */
    public static <O extends Observation> O run(Experiment<O> experiment, Lab lab, String... phrases) {
        O seen;
        try {
            seen = experiment.run(lab);
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new AssertionError(e);
        }
        String text = text(seen, lab.out());
        for (String phrase : phrases) {
            assertTrue(
                    text.replace(" ", "").contains(phrase.replace(" ", "")),
                    () -> "Expected \"" + phrase + "\" in: " + text);
        }
        return seen;
    }

    /** All that the observation prints, as one line with single spaces. */
    public static String text(Observation seen) {
        return text(seen, Narrator.silent());
    }

    private static String text(Observation seen, Narrator out) {
        seen.narrate(out);
        return String.join(" ", out.takeTranscript()).replaceAll("\\s+", " ");
    }

    /** The part of {@link #text} after the last arrow. */
    public static String answer(Observation seen) {
        String text = text(seen);
        int mark = text.lastIndexOf(Narrator.ANSWER_MARK);
        assertTrue(mark >= 0, () -> "Expected an answer in: " + text);
        return text.substring(mark + Narrator.ANSWER_MARK.length());
    }
}
