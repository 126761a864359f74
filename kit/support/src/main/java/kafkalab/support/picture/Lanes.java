package kafkalab.support.picture;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import kafkalab.support.history.Event;
import kafkalab.support.history.Event.Kind;
import kafkalab.support.picture.Timeline.Span;
import org.jspecify.annotations.Nullable;

/** Draws time from left to right in ASCII, with a lane for each partition or thread. */
public final class Lanes {
    private static final int COLUMNS = 72;
    private static final int LONGEST_LABEL = 24;
    private static final int MOST_LANES = 12;

    private final Timeline timeline;
    private final Map<String, char[]> lanes = new LinkedHashMap<>();

    private Lanes(List<Event> events) {
        timeline = new Timeline(events);
    }

    public static List<String> owners(List<Event> events) {
        return new Lanes(events).drawOwners();
    }

    public static List<String> workers(List<Event> events) {
        return new Lanes(events).drawWorkers();
    }

    private List<String> drawOwners() {
        Map<String, Character> letters = letters(timeline.members());
        timeline.ownership.forEach((partition, spans) -> {
            char[] lane = lane(timeline.label(partition));
            for (Span span : spans) {
                char letter = letters.getOrDefault(span.open().member(), '?');
                Arrays.fill(lane, column(span.open()), column(span.close()) + 1, letter);
            }
            // A rebalance is often shorter than a column, and is the very thing to see.
            for (Span span : spans) {
                if (span.close() != null) {
                    lane[column(span.close())] = span.endedBy(Kind.REVOKED) ? '|' : '!';
                }
            }
        });
        List<String> names = letters.entrySet().stream()
                .filter(entry -> entry.getKey().length() > 1)
                .map(entry -> entry.getValue() + " " + endOf(entry.getKey(), LONGEST_LABEL))
                .toList();
        List<String> legend = new ArrayList<>(names.isEmpty() ? List.of("letter: owner") : names);
        legend.addAll(List.of(". nobody", "| revoked", "! crashed or evicted"));
        return render(legend);
    }

    private List<String> drawWorkers() {
        timeline.work.forEach((worker, spans) -> {
            char[] lane = lane(worker);
            int free = 0;
            for (Span span : spans) {
                free = drawWork(lane, span, free);
            }
        });
        String example = timeline.hasOnePartition() ? "7== working on offset 7" : "p0:7== partition 0, offset 7";
        return render(List.of(example, "# short records", ". idle", "x failed", "! crashed"));
    }

    /**
     * Draws a record as its label and a bar, after a space if another has just ended. It may be a little late, so as
     * not to spoil the label or mark before it. Returns the first column in which the next may start.
     */
    private int drawWork(char[] lane, Span span, int free) {
        String label = timeline.shortLabel(span.open());
        String mark = span.endedBy(Kind.FAILED) ? "x" : span.endedBy(Kind.CRASHED) ? "!" : "";
        int from = Math.max(free, column(span.open()));
        int end = span.close() == null ? COLUMNS : column(span.close());
        int to = Math.max(end, from + label.length() + mark.length());
        double length = (timeline.position(span.close()) - timeline.position(span.open())) * (COLUMNS - 1);
        if (length < label.length() + 0.5 || to > Math.min(end + 1, COLUMNS)) {
            return drawShort(lane, from, column(span.close()), mark, free);
        }
        String bar = "=".repeat(to - from - label.length() - mark.length());
        if (from > 0 && (from == free || lane[from - 1] != '.')) {
            lane[from - 1] = ' ';
        }
        (label + bar + mark).getChars(0, to - from, lane, from);
        return (mark.isEmpty() ? from + label.length() : to) + 1;
    }

    /** A failure always shows, even where it costs another record a column. */
    private static int drawShort(char[] lane, int from, int last, String mark, int free) {
        for (int column = from; column <= last; column++) {
            lane[column] = '#';
        }
        if (mark.isEmpty()) {
            return free;
        }
        int column = Math.max(last, Math.min(free - 1, last + 2));
        lane[Math.min(column, COLUMNS - 1)] = mark.charAt(0);
        return Math.max(free, column + 2);
    }

    /** Members with one-letter names keep them. Otherwise they are A, B and so on, in order of appearance. */
    private static Map<String, Character> letters(List<String> members) {
        boolean alreadyLetters = members.stream().allMatch(member -> member.length() == 1);
        Map<String, Character> letters = new LinkedHashMap<>();
        for (String member : members) {
            letters.put(member, alreadyLetters ? member.charAt(0) : (char) ('A' + letters.size() % 26));
        }
        return letters;
    }

    private char[] lane(String label) {
        return lanes.computeIfAbsent(label, unused -> ".".repeat(COLUMNS).toCharArray());
    }

    private int column(@Nullable Event event) {
        return (int) Math.round(timeline.position(event) * (COLUMNS - 1));
    }

    private List<String> render(List<String> legend) {
        if (lanes.isEmpty()) {
            return List.of("(nothing to draw)");
        }
        int longest = lanes.keySet().stream().mapToInt(String::length).max().orElseThrow();
        int width = Math.min(LONGEST_LABEL, longest);
        String layout = "%-" + width + "s  %s";
        List<String> lines = new ArrayList<>();
        lanes.entrySet().stream().limit(MOST_LANES).forEach(lane -> {
            lines.add(String.format(Locale.ROOT, layout, endOf(lane.getKey(), width), new String(lane.getValue())));
        });
        if (lanes.size() > MOST_LANES) {
            lines.add("and " + (lanes.size() - MOST_LANES) + " more");
        }
        String end = length(timeline);
        lines.add(String.format(Locale.ROOT, layout, "", "0" + " ".repeat(COLUMNS - 1 - end.length()) + end));
        lines.addAll(filled(legend));
        return lines;
    }

    static String length(Timeline timeline) {
        return String.format(Locale.ROOT, "%,d ms", timeline.durationNanos() / 1_000_000);
    }

    /** As many entries on each line as fit under the widest picture. */
    private static List<String> filled(List<String> entries) {
        List<String> lines = new ArrayList<>();
        for (String entry : entries) {
            int last = lines.size() - 1;
            if (last >= 0 && lines.get(last).length() + entry.length() < LONGEST_LABEL + COLUMNS) {
                lines.set(last, lines.get(last) + "   " + entry);
            } else {
                lines.add(entry);
            }
        }
        return lines;
    }

    /** Names tend to differ at the end. */
    private static String endOf(String name, int length) {
        return name.substring(Math.max(0, name.length() - length));
    }
}
