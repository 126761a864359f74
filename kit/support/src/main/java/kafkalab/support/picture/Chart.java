package kafkalab.support.picture;

import java.util.List;
import java.util.Optional;
import kafkalab.support.history.Event;
import kafkalab.support.history.History;

/**
 * A history as shapes, for the report to write as SVG. Things too close to tell apart share a shape, so a long history
 * makes no larger a chart than a short one. A shape's {@code tip} shows on hover.
 *
 * @param findings what the checker says, a line for each problem
 * @param names the labels of the lanes
 * @param legend the kinds of shape that this chart uses
 */
public record Chart(
        String title,
        String summary,
        List<String> findings,
        int height,
        List<Box> boxes,
        List<Line> lines,
        List<Mark> marks,
        List<Text> texts,
        List<Text> names,
        List<Key> legend,
        RecordTable records) {

    public int width() {
        return Canvas.WIDTH;
    }

    /** How much of the width, from the left, holds the names. */
    public int namesWidth() {
        return Canvas.NAMES;
    }

    public int plotsWidth() {
        return width() - namesWidth();
    }

    /** A rectangle. */
    public record Box(String cssClass, int x, int y, int width, int height, String tip) {}

    /** A line, in SVG's path notation. */
    public record Line(String cssClass, String path) {}

    /** A symbol around a point. */
    public record Mark(String cssClass, int x, int y, String tip) {}

    /** A label, with its middle at height y. */
    public record Text(String cssClass, int x, int y, String text) {}

    /** One entry of the legend. */
    public record Key(String cssClass, boolean symbol, String meaning) {}

    /** Empty if no consumer did anything. */
    public static Optional<Chart> of(History history) {
        History still = history.snapshot();
        List<Event> events = still.events();
        Timeline timeline = new Timeline(events);
        return timeline.events.isEmpty()
                ? Optional.empty()
                : Optional.of(new ChartLayout(events, timeline, still.check()).draw(history.title()));
    }
}
