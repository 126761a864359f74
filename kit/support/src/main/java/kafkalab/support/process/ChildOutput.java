package kafkalab.support.process;

import java.io.IOException;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The newest lines of a child, in bounded memory whatever it prints. Its monitor guards it. */
final class ChildOutput {
    private static final int LONGEST_LINE = 1 << 20;
    private static final int MOST_CHARACTERS = 8 << 20;
    private static final int MOST_LINES = 100_000;

    private final Deque<String> kept = new ArrayDeque<>();
    /** The tail of {@link #kept}. */
    private final Deque<String> unread = new ArrayDeque<>();

    private int characters;
    private long dropped;

    /** Hands over each line, cut to {@link #LONGEST_LINE}. {@code readLine} would hold an endless one whole. */
    static void split(Reader output, Consumer<String> lines) throws IOException {
        StringBuilder line = new StringBuilder();
        char[] buffer = new char[8192];
        boolean afterReturn = false;
        for (int count = output.read(buffer); count >= 0; count = output.read(buffer)) {
            for (int i = 0; i < count; i++) {
                char next = buffer[i];
                if (next == '\r' || (next == '\n' && !afterReturn)) {
                    lines.accept(line.toString());
                    line.setLength(0);
                } else if (next != '\n' && line.length() < LONGEST_LINE) {
                    line.append(next);
                }
                afterReturn = next == '\r';
            }
        }
        if (!line.isEmpty()) {
            lines.accept(line.toString());
        }
    }

    synchronized void add(String line) {
        kept.add(line);
        unread.add(line);
        characters += line.length();
        while (characters > MOST_CHARACTERS || kept.size() > MOST_LINES) {
            if (unread.size() == kept.size()) {
                unread.remove();
            }
            characters -= kept.remove().length();
            dropped++;
        }
    }

    synchronized boolean hasUnread() {
        return !unread.isEmpty();
    }

    synchronized @Nullable String nextUnread() {
        return unread.poll();
    }

    synchronized List<String> lines() {
        List<String> lines = new ArrayList<>(kept);
        if (dropped > 0) {
            lines.add(0, "(" + dropped + " earlier lines were not kept.)");
        }
        return List.copyOf(lines);
    }
}
