package kafkalab.trial.stage;

import java.io.IOException;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The last lines that the consumer's processes printed, however much that was. Its monitor guards the lines. */
final class OutputTail {
    static final int MOST_LINES = 12;
    static final int LONGEST_LINE = 240;

    private final Deque<String> lines = new ArrayDeque<>();

    /** Reads to the end, so that the process never blocks on a full pipe. */
    void read(String member, Reader output) {
        StringBuilder line = new StringBuilder();
        try (output) {
            for (int next = output.read(); next >= 0; next = output.read()) {
                if (next == '\n' || next == '\r') {
                    keep(member, line.toString());
                    line.setLength(0);
                } else if (line.length() < LONGEST_LINE) {
                    line.append((char) next);
                }
            }
        } catch (IOException killed) {
            // What came before is kept.
        }
        keep(member, line.toString());
    }

    /** Stack frames would push out the line that says what went wrong. */
    private synchronized void keep(String member, String line) {
        if (!line.isBlank() && !line.matches("\\s+(at |\\.\\.\\. \\d).*")) {
            lines.add(member + "| " + line.replace("\t", "    "));
            if (lines.size() > MOST_LINES) {
                lines.remove();
            }
        }
    }

    synchronized List<String> lines() {
        return List.copyOf(lines);
    }
}
