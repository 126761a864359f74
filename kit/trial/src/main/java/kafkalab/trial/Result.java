package kafkalab.trial;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import kafkalab.support.history.History;

/**
 * How a consumer did in one scenario.
 *
 * @param summary one line
 * @param story what the lab and the consumer did, a line for each step
 * @param output the last lines that the consumer printed
 */
public record Result(
        Scenario scenario,
        Status status,
        String summary,
        Optional<Advice> advice,
        List<String> story,
        List<String> output,
        History history,
        Duration took) {

    /** With the word that the lab prints for it. */
    public enum Status {
        PASSED("pass"),
        FAILED("FAIL"),
        SKIPPED("skip"),
        /** The consumer never got going, so there was nothing to judge. */
        NOT_JUDGED("ERROR");

        public final String word;

        Status(String word) {
            this.word = word;
        }

        public boolean isBad() {
            return this == FAILED || this == NOT_JUDGED;
        }
    }

    static Result skipped(Scenario scenario, String reason) {
        return new Result(
                scenario,
                Status.SKIPPED,
                reason,
                Optional.empty(),
                List.of(),
                List.of(),
                new History(scenario.toString()),
                Duration.ZERO);
    }
}
