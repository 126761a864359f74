package kafkalab.support.picture;

import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import kafkalab.support.history.Event;
import kafkalab.support.history.Problem;
import kafkalab.support.history.Ranges;
import kafkalab.support.picture.Timeline.Span;

/**
 * One partition's offsets, rising, against time. The commit point is a staircase: all is well while every bar ends
 * before the staircase passes its row.
 */
final class OffsetPlot {
    private static final int LOWEST_ROW = 4;
    private static final int TALLEST_ROW = 14;
    private static final int NOTE_HEIGHT = 14;

    private final Canvas canvas;
    private final long first;
    private final long last;
    private final long perRow;
    private final int rowHeight;
    private final int bottom;
    private int lastNote = -NOTE_HEIGHT;

    OffsetPlot(Canvas canvas, LongSummaryStatistics offsets, int room) {
        this.canvas = canvas;
        first = offsets.getMin();
        last = offsets.getMax();
        perRow = (last - first) / (room / LOWEST_ROW) + 1;
        int rows = (int) ((last - first) / perRow) + 1;
        rowHeight = Math.min(TALLEST_ROW, room / rows);
        int height = Math.max(2 * NOTE_HEIGHT, rows * rowHeight);
        int top = canvas.grow(height);
        bottom = top + height;
        canvas.box("plot", Canvas.LEFT, top, Canvas.RIGHT - Canvas.LEFT, height, "");
        canvas.laneName("offset", bottom - NOTE_HEIGHT / 2, "offset " + first);
        if (last > first) {
            canvas.laneName("offset", Math.min(y(last) + NOTE_HEIGHT / 2, bottom - 20), "offset " + last);
        }
    }

    /** The top of the offset's row. */
    private int y(long offset) {
        return bottom - (int) ((offset - first) / perRow + 1) * rowHeight;
    }

    /** The line under the next offset to read. */
    private int yOfCommit(Event commit) {
        return commit.offset() > last ? y(last) : y(Math.max(first, commit.offset())) + rowHeight;
    }

    void lost(Problem lost) {
        for (List<Long> row : Canvas.groups(lost.offsets(), this::y)) {
            String tip = "Lost: " + new Problem(lost.kind(), lost.partition(), row) + ".";
            canvas.box(ShapeKind.LOST, Canvas.LEFT, y(row.get(0)), Canvas.RIGHT - Canvas.LEFT, rowHeight, tip);
        }
        note(ShapeKind.LOST, "lost", lost.offsets());
    }

    void work(List<Span> spans, WorkBars bars) {
        bars.draw(
                spans,
                span -> y(span.open().offset()),
                rowHeight - (rowHeight > LOWEST_ROW ? 1 : 0),
                record -> Long.toString(record.offset()));
        List<Long> repeated = spans.stream()
                .filter(span -> bars.shapeOf(span) == ShapeKind.REPEATED)
                .map(span -> span.open().offset())
                .distinct()
                .sorted()
                .toList();
        if (!repeated.isEmpty()) {
            note(ShapeKind.REPEATED, "repeated", repeated);
        }
    }

    /** Says in words, beside the plot, what must not be missed. */
    private void note(ShapeKind shape, String word, List<Long> offsets) {
        int x = Canvas.RIGHT + 16;
        int room = Canvas.WIDTH - x;
        String listed = (offsets.size() == 1 ? "offset " : "offsets ") + Ranges.of(offsets) + " " + word;
        String text = listed.length() * Canvas.LETTER <= room || offsets.size() == 1
                ? listed
                : String.format(Locale.ROOT, "%,d records %s", offsets.size(), word);
        int level = (y(offsets.get(0)) + y(offsets.get(offsets.size() - 1)) + rowHeight) / 2;
        lastNote = Math.abs(level - lastNote) < NOTE_HEIGHT ? lastNote - NOTE_HEIGHT : level;
        canvas.text("note-" + shape.css(), x, lastNote, room, text);
    }

    void commits(List<Event> commits) {
        if (commits.isEmpty()) {
            return;
        }
        StringBuilder steps = new StringBuilder("M" + canvas.x(commits.get(0)) + " " + bottom);
        for (List<Event> close : Canvas.groups(commits, commit -> canvas.x(commit) / Canvas.GRAIN)) {
            Event latest = close.get(close.size() - 1);
            steps.append('H').append(canvas.x(latest)).append('V').append(yOfCommit(latest));
            mark(canvas, close, yOfCommit(latest));
        }
        steps.append('H').append(Canvas.RIGHT);
        canvas.line(ShapeKind.COMMITTED, steps + "V" + bottom + "Z");
        canvas.line(ShapeKind.STAIRCASE, steps.toString());
    }

    /** One mark for commits that are close in time. */
    static void mark(Canvas canvas, List<Event> close, int y) {
        Event latest = close.get(close.size() - 1);
        String tip = latest.member() + " committed " + latest.offset() + ", the next offset to read, at "
                + canvas.time(latest) + (close.size() == 1 ? "." : ". The last of " + close.size() + " commits here.");
        canvas.mark(ShapeKind.COMMIT, canvas.x(latest), y, tip);
    }
}
