package kafkalab.support.picture;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import kafkalab.support.history.Event;
import org.jspecify.annotations.Nullable;

/** Collects the shapes of a {@link Chart}, from the top down. Time runs from {@link #LEFT} to {@link #RIGHT}. */
final class Canvas {
    static final int LEFT = 140;
    /** The lanes' names end before this, in a column that stays in view when the chart scrolls. */
    static final int NAMES = 122;

    static final int RIGHT = 856;
    static final int WIDTH = 1040;
    /** Things closer together than this many pixels are drawn as one. */
    static final int GRAIN = 6;
    /** About how wide a character of a label is. */
    static final int LETTER = 7;

    private static final int MOST_TICKS = 8;

    private final Timeline timeline;
    private final List<Chart.Box> boxes = new ArrayList<>();
    private final List<Chart.Line> lines = new ArrayList<>();
    private final List<Chart.Mark> marks = new ArrayList<>();
    private final List<Chart.Text> texts = new ArrayList<>();
    private final List<Chart.Text> names = new ArrayList<>();
    private final Set<ShapeKind> used = EnumSet.noneOf(ShapeKind.class);
    private int bottom;

    Canvas(Timeline timeline) {
        this.timeline = timeline;
    }

    /** Adds a strip of this height at the bottom, and returns its top. */
    int grow(int height) {
        bottom += height;
        return bottom - height;
    }

    /** Null stands for the end. */
    int x(@Nullable Event event) {
        return x(timeline.position(event));
    }

    private static int x(double position) {
        return LEFT + (int) Math.round(position * (RIGHT - LEFT));
    }

    String time(Event event) {
        return timeline.time(event);
    }

    static String millis(long nanos) {
        return String.format(Locale.ROOT, "%,.1f ms", nanos / 1e6);
    }

    void box(String cssClass, int x, int y, int width, int height, String tip) {
        boxes.add(new Chart.Box(cssClass, x, y, width, height, tip));
    }

    void box(ShapeKind shape, int x, int y, int width, int height, String tip) {
        used.add(shape);
        box(shape.css(), x, y, width, height, tip);
    }

    void mark(ShapeKind shape, int x, int y, String tip) {
        used.add(shape);
        marks.add(new Chart.Mark(shape.css(), x, y, tip));
    }

    void line(ShapeKind shape, String path) {
        used.add(shape);
        line(shape.css(), path);
    }

    void band(int tint, int x, int y, int width, int height, String tip) {
        used.add(ShapeKind.OWNER);
        box(ShapeKind.OWNER.css() + " tint-" + tint, x, y, width, height, tip);
    }

    private void line(String cssClass, String path) {
        lines.add(new Chart.Line(cssClass, path));
    }

    /** A line from this height down to the bottom as it is now. */
    void rule(String cssClass, int x, int top) {
        line(cssClass, "M" + x + " " + top + "V" + bottom);
    }

    /** A label that is cut short to fit the room. */
    void text(String cssClass, int x, int y, int room, String text) {
        texts.add(new Chart.Text(cssClass, x, y, shortened(text, room / LETTER)));
    }

    /** Names a lane. Names tend to differ at the end, so a long one loses its start. */
    void laneName(String cssClass, int y, String name) {
        int extra = name.length() - (NAMES - 4) / LETTER;
        names.add(new Chart.Text(cssClass, NAMES - 4, y, extra > 0 ? "…" + name.substring(extra + 1) : name));
    }

    static String shortened(String text, int longest) {
        return text.codePointCount(0, text.length()) <= longest
                ? text
                : text.substring(0, text.offsetByCodePoints(0, Math.max(0, longest - 1))) + "…";
    }

    /** Round times along the top, each with a line down the chart. Call it last. */
    void timeAxis(int y) {
        long duration = timeline.durationNanos();
        long step = 1_000;
        for (int turn = 0; duration / step > MOST_TICKS; turn++) {
            step = turn % 3 == 1 ? step * 5 / 2 : step * 2; // 1, 2, 5, 10, 20, 50 and so on.
        }
        boolean seconds = step >= 1_000_000_000;
        for (long nanos = 0; nanos <= duration; nanos += step) {
            int x = x((double) nanos / duration);
            BigDecimal time = BigDecimal.valueOf(nanos, seconds ? 9 : 6).stripTrailingZeros();
            texts.add(new Chart.Text("time", x, y, time.toPlainString() + (seconds ? " s" : " ms")));
            rule("grid", x, y + 8);
        }
    }

    /** The items that share a key, in order of first appearance. */
    static <T> Collection<List<T>> groups(List<T> items, Function<T, Object> key) {
        return items.stream()
                .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    Chart chart(String title, String summary, List<String> findings, RecordTable records) {
        List<Chart.Key> legend = used.stream().map(ShapeKind::key).toList();
        return new Chart(title, summary, findings, bottom + 8, boxes, lines, marks, texts, names, legend, records);
    }
}
