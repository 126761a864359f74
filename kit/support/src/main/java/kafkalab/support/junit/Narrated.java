package kafkalab.support.junit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import kafkalab.support.Experiment;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.console.Narrator;
import kafkalab.support.history.History;
import kafkalab.support.picture.Disagreements;

/** Lets a test check the words that the learner reads, wherever the lines happen to wrap. */
public final class Narrated {
    private Narrated() {}

    /**
     * Runs the experiment as the lesson does. It fails unless the experiment prints each phrase, white space aside, and
     * unless the report's charts of this run would agree with what it prints.
     */
    public static <O extends Observation> O run(Experiment<O> experiment, Lab lab, String... phrases) {
        int earlier = lab.histories().size();
        O seen;
        try {
            seen = experiment.run(lab);
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new AssertionError(e);
        }
        List<String> printed = lines(seen, lab.out());
        List<History> histories = lab.histories().stream().skip(earlier).toList();
        assertEquals(
                List.of(),
                Disagreements.between(printed, histories),
                () -> "The pictures disagree with:\n" + String.join("\n", printed) + "\n");
        String text = oneLine(printed);
        for (String phrase : phrases) {
            assertTrue(
                    text.replace(" ", "").contains(phrase.replace(" ", "")),
                    () -> "Expected \"" + phrase + "\" in: " + text);
        }
        return seen;
    }

    /** All that the observation prints, as one line with single spaces. */
    public static String text(Observation seen) {
        return oneLine(lines(seen, Narrator.silent()));
    }

    private static List<String> lines(Observation seen, Narrator out) {
        seen.narrate(out);
        return out.takeTranscript();
    }

    private static String oneLine(List<String> lines) {
        return String.join(" ", lines).replaceAll("\\s+", " ");
    }

    /** The part of {@link #text} after the last arrow. */
    public static String answer(Observation seen) {
        String text = text(seen);
        int mark = text.lastIndexOf(Narrator.ANSWER_MARK);
        assertTrue(mark >= 0, () -> "Expected an answer in: " + text);
        return text.substring(mark + Narrator.ANSWER_MARK.length());
    }
}
