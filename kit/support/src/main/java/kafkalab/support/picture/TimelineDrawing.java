package kafkalab.support.picture;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import kafkalab.support.history.Event;
import kafkalab.support.history.Event.Kind;
import kafkalab.support.history.Ranges;
import kafkalab.support.picture.OffsetStates.Column;
import kafkalab.support.picture.Timeline.Span;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Lays a history out for the report: owners and commits over time, workers over time, then each partition's offsets.
 * What falls within a few pixels is drawn as one shape, so the page's size does not grow with the history's.
 */
final class TimelineDrawing {
    private static final int MOST_ROWS = 24;
    private static final int GRAIN = 6;
    private static final int MEMBER_COLOURS = 5;
    private static final int LONGEST_KEY = 80;

    private final List<Event> events;
    private final Timeline timeline;
    private final List<String> members;
    private final Set<Event> repeats = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Drawing drawing = new Drawing();

    private TimelineDrawing(List<Event> events) {
        this.events = events;
        timeline = new Timeline(events);
        members = timeline.members();
        Set<Map.Entry<TopicPartition, Long>> finished = new HashSet<>();
        for (Event event : events) {
            if (event.kind() == Kind.FINISHED && !finished.add(Map.entry(event.partition(), event.offset()))) {
                repeats.add(event);
            }
        }
    }

    static Drawing of(List<Event> events) {
        return new TimelineDrawing(events).draw();
    }

    private Drawing draw() {
        Map<TopicPartition, List<Event>> commits = new TreeMap<>(Timeline.BY_NAME);
        timeline.ownership.keySet().forEach(partition -> commits.put(partition, new ArrayList<>()));
        ofKind(Kind.COMMITTED)
                .forEach(commit -> commits.computeIfAbsent(commit.partition(), unused -> new ArrayList<>())
                        .add(commit));
        rows("Who owned each partition, and when it was committed", commits, this::drawOwners);
        rows("What each thread worked on", timeline.work, this::drawWork);
        drawAxis();
        rows("How each record ended, by offset", offsetStates(), this::drawOffsets);
        return drawing;
    }

    private <K, V> void rows(String heading, Map<K, V> rows, BiConsumer<K, V> row) {
        if (!rows.isEmpty()) {
            drawing.heading(heading + (rows.size() > MOST_ROWS ? " (" + MOST_ROWS + " of " + rows.size() + ")" : ""));
            rows.entrySet().stream().limit(MOST_ROWS).forEach(each -> row.accept(each.getKey(), each.getValue()));
        }
    }

    private void drawOwners(TopicPartition partition, List<Event> commits) {
        drawing.row(timeline.label(partition));
        for (Span span : timeline.ownership.getOrDefault(partition, List.of())) {
            String member = span.open().member();
            drawing.box(colour(member), x(span.open()), x(span.close()), member + " owned it " + during(span, span));
            drawing.caption(x(span.open()), x(span.close()), member);
            Event close = span.close();
            if (close != null && close.kind() != Kind.CRASHED) {
                String how = close.kind() == Kind.REVOKED ? "revoked" : "evicted";
                drawing.mark(how, x(close), member + ": " + how + " at " + time(close));
            }
        }
        commits.stream()
                .collect(Collectors.groupingBy(commit -> x(commit) / (2 * GRAIN), TreeMap::new, Collectors.toList()))
                .forEach((slot, near) -> {
                    Event last = near.get(near.size() - 1);
                    String offsets = Ranges.of(near.stream().map(Event::offset).toList());
                    drawing.mark("commit", x(last), last.member() + " committed " + offsets + " at " + time(last));
                });
    }

    private void drawWork(String worker, List<Span> spans) {
        drawing.row(worker);
        // Ordinary work first, so that the rest is drawn on top of it.
        for (String outcome : List.of("finished", "repeated", "unfinished", "failed")) {
            spans.stream()
                    .filter(span -> outcome(span).equals(outcome))
                    .collect(Collectors.groupingBy(span -> x(span.open()) / GRAIN, TreeMap::new, Collectors.toList()))
                    .forEach((slot, near) -> drawAsOne(outcome, near));
        }
    }

    private void drawAsOne(String outcome, List<Span> spans) {
        Span first = spans.get(0);
        Span last = spans.get(spans.size() - 1);
        Event open = last.open();
        String what = spans.size() == 1
                ? "offset " + open.offset() + " of " + open.partition() + ", key " + shortened(open.key())
                : spans.size() + " records, the last at offset " + open.offset() + " of " + open.partition();
        String details = outcome + ": " + what + ", " + during(first, last);
        drawing.box(
                outcome.equals("finished") ? colour(open.member()) : outcome,
                x(first.open()),
                x(last.close()),
                details);
        drawing.caption(x(open), x(last.close()), Long.toString(open.offset()));
        if (outcome.equals("failed")) {
            drawing.mark("failure", x(last.close()), details);
        }
    }

    private String outcome(Span span) {
        if (span.endedBy(Kind.FINISHED)) {
            return repeats.contains(span.close()) ? "repeated" : "finished";
        }
        return span.endedBy(Kind.FAILED) ? "failed" : "unfinished";
    }

    private void drawAxis() {
        List<Event> crashes = ofKind(Kind.CRASHED);
        if (!crashes.isEmpty()) {
            drawing.row("crashes");
            crashes.forEach(crash -> drawing.mark("crash", x(crash), crash.member() + " crashed at " + time(crash)));
        }
        drawing.row("");
        for (int quarter = 0; quarter <= 4; quarter++) {
            drawing.text("tick", Drawing.PLOT * quarter / 4, millis(timeline.durationNanos() * quarter / 4.0));
        }
    }

    private Map<TopicPartition, OffsetStates> offsetStates() {
        Map<TopicPartition, OffsetStates> all = new TreeMap<>(Timeline.BY_NAME);
        for (Event event : events) {
            if (event.kind() == Kind.CRASHED) {
                all.values().forEach(states -> states.see(event));
            } else {
                all.computeIfAbsent(event.partition(), unused -> new OffsetStates())
                        .see(event);
            }
        }
        all.values().removeIf(OffsetStates::isEmpty);
        return all;
    }

    private void drawOffsets(TopicPartition partition, OffsetStates states) {
        drawing.row(timeline.label(partition));
        int mostColumns = Drawing.PLOT / GRAIN;
        List<Column> columns = states.columns(mostColumns);
        int width = Math.min(40, Drawing.PLOT / columns.size());
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            if (!column.offsets().isEmpty()) {
                String details = column.offsets().entrySet().stream()
                        .map(state -> lowerCase(state.getKey()) + ": offset " + Ranges.of(state.getValue()))
                        .collect(Collectors.joining("; "));
                drawing.box(lowerCase(column.offsets().lastKey()), i * width, (i + 1) * width, details);
                drawing.caption(i * width, (i + 1) * width, Long.toString(column.first()));
            }
        }
        if (states.committed() != Event.NO_OFFSET) {
            drawing.mark("commit", states.commitColumn(mostColumns) * width, "commit point: " + states.committed());
        }
    }

    private List<Event> ofKind(Kind kind) {
        return events.stream().filter(event -> event.kind() == kind).toList();
    }

    private String colour(String member) {
        return "member" + members.indexOf(member) % MEMBER_COLOURS;
    }

    private int x(@Nullable Event event) {
        return (int) Math.round(timeline.position(event) * Drawing.PLOT);
    }

    private String during(Span first, Span last) {
        return "from " + time(first.open()) + " to " + time(last.close());
    }

    private String time(@Nullable Event event) {
        return event == null ? "the end" : millis(timeline.position(event) * timeline.durationNanos());
    }

    private static String millis(double nanos) {
        return Math.round(nanos / 1e6) + " ms";
    }

    private static String shortened(@Nullable String key) {
        return key != null && key.length() > LONGEST_KEY ? key.substring(0, LONGEST_KEY) + "..." : String.valueOf(key);
    }

    private static String lowerCase(Enum<?> state) {
        return state.name().toLowerCase(Locale.ROOT);
    }
}
