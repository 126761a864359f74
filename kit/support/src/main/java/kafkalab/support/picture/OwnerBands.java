package kafkalab.support.picture;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import kafkalab.support.history.Event;
import kafkalab.support.history.Event.Kind;
import kafkalab.support.history.Ranges;
import kafkalab.support.picture.Timeline.Span;
import org.apache.kafka.common.TopicPartition;

/** Draws who owned each partition, and the rebalances and crashes that changed it. */
final class OwnerBands {
    private static final int BAND = 18;
    private static final int TINTS = 4;
    private static final int MOST_STEPS_TOLD = 8;

    private final Timeline timeline;
    private final Canvas canvas;
    private final List<String> members;
    private final List<Event> rebalances;
    private final List<Event> crashes;

    OwnerBands(Timeline timeline, Canvas canvas) {
        this.timeline = timeline;
        this.canvas = canvas;
        members = timeline.members().stream().sorted().toList();
        rebalances = events(Kind.ASSIGNED, Kind.REVOKED);
        crashes = events(Kind.CRASHED, Kind.EVICTED);
    }

    private List<Event> events(Kind one, Kind other) {
        return timeline.events.stream()
                .filter(event -> event.kind() == one || event.kind() == other)
                .toList();
    }

    boolean changed() {
        return !rebalances.isEmpty() || !crashes.isEmpty();
    }

    /** Adds a band of owners, and one more while two members both think that they own it. Returns its middle. */
    int drawOwners(TopicPartition partition) {
        int top = canvas.grow(BAND);
        List<Integer> bandEnds = new ArrayList<>(List.of(0));
        for (Span span : timeline.ownership.getOrDefault(partition, List.of())) {
            int from = canvas.x(span.open());
            int band = 0;
            while (band < bandEnds.size() && bandEnds.get(band) > from) {
                band++;
            }
            if (band == bandEnds.size()) {
                bandEnds.add(0);
                canvas.grow(BAND);
            }
            bandEnds.set(band, canvas.x(span.close()));
            drawOwner(span, top + band * BAND);
        }
        return top + BAND / 2 - 1;
    }

    private void drawOwner(Span span, int y) {
        String member = span.open().member();
        int from = canvas.x(span.open());
        int width = Math.max(2, canvas.x(span.close()) - from - 1);
        String tip = member + " owned " + timeline.label(span.open().partition()) + " from " + canvas.time(span.open())
                + (span.close() == null ? " on." : " to " + canvas.time(span.close()) + ".");
        canvas.band(tint(member), from, y, width, BAND - 2, tip);
        if (width >= 2 * Canvas.LETTER) {
            canvas.text("on-owner", from + 4, y + BAND / 2 - 1, width - 4, member);
        }
    }

    /** By name, so that a member keeps its colour from one chart to the next, whoever happened to join first. */
    private int tint(String member) {
        return Math.floorMod(member.length() == 1 ? member.charAt(0) - 'A' : members.indexOf(member), TINTS);
    }

    /** A symbol in this lane for each change, and a line down the chart. Call it when the chart has its full height. */
    void drawChanges(int y) {
        if (changed()) {
            canvas.laneName("lane", y, "group");
            drawChanges(rebalances, ShapeKind.REBALANCE, y);
            drawChanges(crashes, ShapeKind.CRASH, y);
        }
    }

    private void drawChanges(List<Event> changes, ShapeKind shape, int y) {
        for (List<Event> close : Canvas.groups(changes, event -> canvas.x(event) / (2 * Canvas.GRAIN))) {
            String steps = Canvas.groups(close, event -> List.of(event.member(), event.kind())).stream()
                    .limit(MOST_STEPS_TOLD)
                    .map(OwnerBands::describe)
                    .collect(Collectors.joining("; "));
            int x = canvas.x(close.get(0));
            canvas.rule("at-" + shape.css(), x, y);
            canvas.mark(shape, x, y, "At " + canvas.time(close.get(0)) + ": " + steps + ".");
        }
    }

    private static String describe(List<Event> alike) {
        List<Integer> numbers = alike.stream()
                .map(event -> event.partition().partition())
                .distinct()
                .toList();
        String partitions = (numbers.size() == 1 ? "partition " : "partitions ") + Ranges.of(numbers);
        return alike.get(0).member()
                + switch (alike.get(0).kind()) {
                    case ASSIGNED -> " was assigned " + partitions;
                    case REVOKED -> " gave up " + partitions;
                    case EVICTED -> " found that it had lost " + partitions;
                    default -> " crashed";
                };
    }
}
