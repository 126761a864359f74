package kafkalab.support.picture;

import java.util.ArrayList;
import java.util.List;

/** Labelled rows of shapes, from top to bottom. The report's template turns them into SVG, and escapes every text. */
final class Drawing {
    static final int LEFT = 160;
    static final int PLOT = 840;
    static final int ROW = 22;

    /** A rectangle, one row high. */
    public record Box(String style, int x, int y, int width, String details) {}

    /** One of the template's symbols, centred on x. */
    public record Mark(String symbol, int x, int y, String details) {}

    public record Text(String style, int x, int y, String text) {}

    final List<Box> boxes = new ArrayList<>();
    final List<Mark> marks = new ArrayList<>();
    final List<Text> texts = new ArrayList<>();

    private int y = -ROW;

    void heading(String text) {
        y += ROW + 8;
        text("heading", -LEFT, text);
    }

    void row(String label) {
        y += ROW;
        text("label", -8, label);
    }

    /** Adds to the current row. Here and below, x runs from 0 to {@link #PLOT}. */
    void box(String style, int from, int to, String details) {
        boxes.add(new Box(style, LEFT + from, y, Math.max(2, to - from), details));
    }

    /** Writes on a box, if there is room. */
    void caption(int from, int to, String text) {
        if (to - from > 7 * text.length() + 8) {
            text("caption", from + 4, text);
        }
    }

    void mark(String symbol, int x, String details) {
        marks.add(new Mark(symbol, LEFT + x, y, details));
    }

    void text(String style, int x, String text) {
        texts.add(new Text(style, LEFT + x, y + 13, text));
    }

    int height() {
        return y + ROW + 4;
    }
}
