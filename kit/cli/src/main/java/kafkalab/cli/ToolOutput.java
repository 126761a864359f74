package kafkalab.cli;

import java.io.PrintStream;
import kafkalab.support.console.Terminal;
import org.jspecify.annotations.Nullable;

/** What one of Kafka's tools prints, without the stack trace that it adds to each message. The causes stay. */
final class ToolOutput extends PrintStream {
    private static final String CAUSE = "Caused by: ";

    private volatile boolean sawError;

    ToolOutput(PrintStream console) {
        super(console, true, Terminal.standardOutput().charset());
    }

    /** The group tool returns normally when it fails. The only sign is a line that starts with "Error: ". */
    boolean sawError() {
        return sawError;
    }

    /** The topic tool prints a whole trace as one string. */
    @Override
    public void println(@Nullable String text) {
        if (text != null && text.contains("\n\tat ")) {
            text.lines().filter(line -> line.startsWith(CAUSE)).forEach(super::println);
            return;
        }
        if (text != null && text.stripLeading().startsWith("Error: ")) {
            sawError = true;
        }
        super.println(text);
    }

    /** {@code printStackTrace} sends the exception here, and then each further line. */
    @Override
    public void println(@Nullable Object part) {
        if (!(part instanceof Throwable) && !String.valueOf(part).matches("\t+(at |\\.\\.\\. ).*")) {
            super.println(part);
        }
    }
}
