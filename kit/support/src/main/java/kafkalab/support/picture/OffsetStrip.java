package kafkalab.support.picture;

import java.util.List;
import kafkalab.support.history.Event;
import kafkalab.support.history.Event.Kind;
import kafkalab.support.picture.OffsetStates.Column;
import kafkalab.support.picture.OffsetStates.State;
import org.apache.kafka.common.TopicPartition;

/** Draws the offsets of one partition from left to right, each marked with its state, above the commit point. */
public final class OffsetStrip {
    private static final int COLUMNS = 80;
    private static final String MARGIN = "        ";

    private OffsetStrip() {}

    public static List<String> draw(List<Event> events, TopicPartition partition) {
        OffsetStates states = new OffsetStates();
        events.stream()
                .filter(event ->
                        event.kind() == Kind.CRASHED || event.partition().equals(partition))
                .forEach(states::see);
        if (states.isEmpty()) {
            return List.of("(no records in partition " + partition.partition() + ")");
        }
        StringBuilder marks = new StringBuilder();
        StringBuilder ruler = new StringBuilder();
        for (Column column : states.columns(COLUMNS)) {
            if (marks.length() % 10 == 0 && (ruler.isEmpty() || ruler.length() < marks.length())) {
                ruler.append(" ".repeat(marks.length() - ruler.length())).append(column.first());
            }
            marks.append(
                    column.offsets().isEmpty() ? ' ' : mark(column.offsets().lastKey()));
        }
        long scale = states.offsetsPerColumn(COLUMNS);
        return List.of(
                "offset  " + ruler,
                MARGIN + marks,
                MARGIN + commitPointer(states),
                "# finished   r running   . waiting   L lost"
                        + (marks.indexOf("2") < 0 ? "" : "   2 repeated")
                        + (scale == 1 ? "" : "   (" + scale + " offsets a column)"));
    }

    private static char mark(State state) {
        return switch (state) {
            case FINISHED -> '#';
            case REPEATED -> '2';
            case WAITING -> '.';
            case RUNNING -> 'r';
            case LOST -> 'L';
        };
    }

    private static String commitPointer(OffsetStates states) {
        if (states.committed() == Event.NO_OFFSET) {
            return "nothing committed";
        }
        int column = states.commitColumn(COLUMNS);
        String label = "committed " + states.committed();
        return column > label.length()
                ? " ".repeat(column - label.length() - 1) + label + " ^"
                : " ".repeat(column) + "^ " + label;
    }
}
