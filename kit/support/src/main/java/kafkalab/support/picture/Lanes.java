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
            spans.forEach(span -> drawWork(lane, span));
            for (Span span : spans) {
                if (span.endedBy(Kind.FAILED) || span.endedBy(Kind.CRASHED)) {
                    lane[column(span.close())] = span.endedBy(Kind.FAILED) ? 'x' : '!';
                }
            }
        });
        return render(List.of("[7== working on offset 7", "# short records", ". idle", "x failed", "! crashed"));
    }

    private void drawWork(char[] lane, Span span) {
        int from = column(span.open());
        int to = column(span.close());
        String label = "[" + span.open().offset();
        boolean labelFits = to - from >= label.length();
        Arrays.fill(lane, from, to + 1, labelFits ? '=' : '#');
        if (labelFits) {
            label.getChars(0, label.length(), lane, from);
        }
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
        String end = String.format(Locale.ROOT, "%,d ms", timeline.durationNanos() / 1_000_000);
        lines.add(String.format(Locale.ROOT, layout, "", "0" + " ".repeat(COLUMNS - 1 - end.length()) + end));
        lines.addAll(filled(legend));
        return lines;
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
