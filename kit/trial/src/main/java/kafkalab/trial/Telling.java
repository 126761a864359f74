package kafkalab.trial;

import java.util.List;
import java.util.Locale;
import kafkalab.support.console.Narrator;

/**
 * Results in words, the same for the terminal, the report and the JUnit file.
 *
 * @param script what the user types to start the lab
 */
public record Telling(String script) {
    /** The line for one scenario. */
    public void line(Narrator out, Result result) {
        String lead = String.format(Locale.ROOT, "%-5s  %-14s  ", result.status().word, result.scenario());
        out.hanging(lead, result.summary());
    }

    /** What happened, and for a failure why that may be and what to do. */
    public void details(Narrator out, Result result) {
        out.block(result.story());
        out.blank();
        out.answer(
                "%s%s.",
                result.summary().substring(0, 1).toUpperCase(Locale.ROOT),
                result.summary().substring(1));
        result.advice().ifPresent(advice -> {
            out.hanging("Likely cause: ", advice.cause());
            out.hanging("Usual fix:    ", advice.fix());
            out.hanging("See it:       ", script + " run " + advice.experiment());
        });
        if (result.status() != Result.Status.PASSED) {
            out.blank();
            out.line("%s", result.output().isEmpty() ? "The consumer printed nothing." : "The consumer's last output:");
            out.block(result.output());
        }
    }

    public List<String> details(Result result) {
        Narrator transcript = Narrator.silent();
        details(transcript, result);
        return transcript.takeTranscript();
    }
}
