package kafkalab.support.console;

import java.util.ArrayList;
import java.util.List;

/** Breaks text at spaces. A word is never broken, so that a path or a class name can be copied. */
final class Wrap {
    private Wrap() {}

    /** The first line starts with the lead, and the others are indented as far. */
    static List<String> lines(String lead, String text, int width) {
        List<String> lines = new ArrayList<>();
        int room = width - lead.length();
        int from = 0;
        do {
            int to = text.length() - from <= room ? text.length() : breakPoint(text, from, room);
            lines.add(((from == 0 ? lead : " ".repeat(lead.length())) + text.substring(from, to)).stripTrailing());
            from = to + 1;
        } while (from < text.length());
        return lines;
    }

    private static int breakPoint(String text, int from, int room) {
        int before = text.lastIndexOf(' ', from + room);
        if (before > from) {
            return before;
        }
        int after = text.indexOf(' ', from + room);
        return after < 0 ? text.length() : after;
    }
}
