package kafkalab.cli.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;

/**
 * How an exercise stands.
 *
 * @param feedback lines for the learner
 */
record Grade(State state, String feedback) {
    enum State {
        SOLVED("solved"),
        UNSOLVED("not solved yet"),
        DOES_NOT_COMPILE("does not compile"),
        THROWS("throws an exception"),
        HANGS("hangs"),
        LEAKS("leaks a thread"),
        /** Something other than the learner's code failed, such as the broker's start. */
        UNCHECKED("could not be checked");

        final String label;

        State(String label) {
            this.label = label;
        }
    }

    boolean isSolved() {
        return state == State.SOLVED;
    }

    String toLine() {
        return state + " " + URLEncoder.encode(feedback, UTF_8);
    }

    static Grade fromLine(String line) {
        String[] parts = line.split(" ", 2);
        return new Grade(State.valueOf(parts[0]), URLDecoder.decode(parts[1], UTF_8));
    }
}
