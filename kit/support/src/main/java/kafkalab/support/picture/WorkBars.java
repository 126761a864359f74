package kafkalab.support.picture;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import kafkalab.support.history.Event;
import kafkalab.support.history.Event.Kind;
import kafkalab.support.history.Ranges;
import kafkalab.support.picture.Timeline.Span;

/** Draws each attempt at a record as a bar from its start to its end. */
final class WorkBars {
    static final int LONGEST_KEY = 80;

    private static final int NARROWEST = 4;
    private static final int LOWEST_WITH_TEXT = 12;

    private record Cell(ShapeKind shape, int y, int from, int to) {}

    private final Timeline timeline;
    private final Canvas canvas;
    private final Set<Span> repeats = Collections.newSetFromMap(new IdentityHashMap<>());

    WorkBars(Timeline timeline, Canvas canvas) {
        this.timeline = timeline;
        this.canvas = canvas;
        Set<List<Object>> finished = new HashSet<>();
        // By start: a slow first run that ends after the new owner's is still the first.
        for (Span span : timeline.allWork()) {
            if (span.endedBy(Kind.FINISHED)
                    && !finished.add(
                            List.of(span.open().partition(), span.open().offset()))) {
                repeats.add(span);
            }
        }
    }

    ShapeKind shapeOf(Span span) {
        if (span.endedBy(Kind.FINISHED)) {
            return repeats.contains(span) ? ShapeKind.REPEATED : ShapeKind.FINISHED;
        }
        return span.endedBy(Kind.FAILED) ? ShapeKind.FAILED : ShapeKind.UNFINISHED;
    }

    /** Long bars go under short ones, and among short ones what went wrong is on top. */
    void draw(List<Span> spans, ToIntFunction<Span> top, int height, Function<Event, String> label) {
        Comparator<Span> order =
                Comparator.comparingInt(this::length).reversed().thenComparing(this::shapeOf);
        Canvas.groups(spans, span -> cell(span, top.applyAsInt(span))).stream()
                .sorted(Comparator.comparing(group -> group.get(0), order))
                .forEach(group -> drawAsOne(group, top.applyAsInt(group.get(0)), height, label));
    }

    private int length(Span span) {
        return (canvas.x(span.close()) - canvas.x(span.open())) / (4 * Canvas.GRAIN);
    }

    private Cell cell(Span span, int y) {
        return new Cell(shapeOf(span), y, canvas.x(span.open()) / Canvas.GRAIN, canvas.x(span.close()) / Canvas.GRAIN);
    }

    private void drawAsOne(List<Span> group, int y, int height, Function<Event, String> label) {
        ShapeKind shape = shapeOf(group.get(0));
        int from = group.stream().mapToInt(span -> canvas.x(span.open())).min().orElseThrow();
        int to = group.stream().mapToInt(span -> canvas.x(span.close())).max().orElseThrow();
        // A gap shows where one record ends and the next starts.
        int width = Math.max(shape == ShapeKind.FINISHED ? NARROWEST : 2 * NARROWEST, to - from - 1);
        String tip = group.size() == 1 ? describe(group.get(0)) : describe(group);
        canvas.box(shape, from, y, width, height, tip);
        if (shape == ShapeKind.FAILED) {
            canvas.mark(shape, to, y + height / 2, tip);
        }
        String offset = label.apply(group.get(0).open());
        if (group.size() == 1 && height >= LOWEST_WITH_TEXT && width > (offset.length() + 1) * Canvas.LETTER) {
            canvas.text("on-" + shape.css(), from + 3, y + height / 2, width, offset);
        }
    }

    private String describe(Span span) {
        Event open = span.open();
        String key = open.key() == null ? "no key" : "key \"" + Canvas.shortened(open.key(), LONGEST_KEY) + "\"";
        String length = span.close() == null
                ? "on"
                : "for " + Canvas.millis(span.close().nanos() - open.nanos());
        return "Offset " + open.offset() + " of " + timeline.label(open.partition()) + ", " + key + ": "
                + shapeOf(span).meaning() + ". " + open.member() + " ran it on thread " + open.thread() + ", from "
                + canvas.time(open) + " " + length + (span.endedBy(Kind.CRASHED) ? ", and crashed." : ".");
    }

    private String describe(List<Span> group) {
        List<Event> starts = group.stream().map(Span::open).toList();
        Event first = starts.get(0);
        List<String> members = starts.stream().map(Event::member).distinct().toList();
        long partitions = starts.stream().map(Event::partition).distinct().count();
        String which = partitions > 1
                ? "In " + partitions + " partitions"
                : "Offsets " + Ranges.of(starts.stream().map(Event::offset).toList()) + " of "
                        + timeline.label(first.partition());
        return String.format(
                Locale.ROOT,
                "%,d records: %s. %s, by %s, at about %s.",
                group.size(),
                shapeOf(group.get(0)).meaning(),
                which,
                String.join(" and ", members),
                canvas.time(first));
    }
}
