package kafkalab.support.picture;

import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import kafkalab.support.history.Event;
import kafkalab.support.history.Event.Kind;
import org.apache.kafka.common.TopicPartition;

/** Draws the offsets of one partition from left to right, each marked with its state, above the commit point. */
public final class OffsetStrip {
    private static final int COLUMNS = 80;
    private static final String MARGIN = "        ";

    /** Where offsets share a column, the state that comes last here is shown. */
    private enum State {
        FINISHED('#'),
        WAITING('.'),
        RUNNING('r'),
        LOST('L');

        final char mark;

        State(char mark) {
            this.mark = mark;
        }
    }

    private final NavigableMap<Long, State> states = new TreeMap<>();
    private final NavigableMap<Long, String> runningOn = new TreeMap<>();
    private long committed = Event.NO_OFFSET;

    private OffsetStrip() {}

    public static List<String> draw(List<Event> events, TopicPartition partition) {
        OffsetStrip strip = new OffsetStrip();
        events.stream()
                .filter(event ->
                        event.kind() == Kind.CRASHED || event.partition().equals(partition))
                .forEach(strip::see);
        return strip.states.isEmpty()
                ? List.of("(no records in partition " + partition.partition() + ")")
                : strip.lines();
    }

    private void see(Event event) {
        switch (event.kind()) {
            case PRODUCED -> states.putIfAbsent(event.offset(), State.WAITING);
            case STARTED -> {
                states.putIfAbsent(event.offset(), State.WAITING);
                runningOn.put(event.offset(), event.member());
            }
            case FINISHED -> states.put(event.offset(), State.FINISHED);
            case FAILED -> runningOn.remove(event.offset());
            case CRASHED -> runningOn.values().removeIf(event.member()::equals);
            case COMMITTED -> committed = event.offset();
            case ASSIGNED, REVOKED, EVICTED -> {}
        }
    }

    private State state(long offset, State recorded) {
        if (recorded == State.FINISHED) {
            return recorded;
        }
        if (runningOn.containsKey(offset)) {
            return State.RUNNING;
        }
        return offset < committed ? State.LOST : State.WAITING;
    }

    private List<String> lines() {
        long first = states.firstKey();
        long last = states.lastKey();
        long perColumn = (last - first) / COLUMNS + 1;
        StringBuilder marks = new StringBuilder();
        StringBuilder ruler = new StringBuilder();
        for (long from = first; from <= last; from += perColumn) {
            if (marks.length() % 10 == 0 && ruler.length() <= marks.length()) {
                ruler.append(" ".repeat(marks.length() - ruler.length())).append(from);
            }
            marks.append(states.subMap(from, from + perColumn).entrySet().stream()
                    .map(entry -> state(entry.getKey(), entry.getValue()))
                    .max(State::compareTo)
                    .map(state -> state.mark)
                    .orElse(' '));
        }
        String scale = perColumn == 1 ? "" : "   (" + perColumn + " offsets a column)";
        return List.of(
                "offset  " + ruler,
                MARGIN + marks,
                MARGIN + commitPointer((int) Math.max(0, Math.min(marks.length(), (committed - first) / perColumn))),
                "# finished   r running   . waiting   L lost" + scale);
    }

    private String commitPointer(int column) {
        if (committed == Event.NO_OFFSET) {
            return "nothing committed";
        }
        String label = "committed " + committed;
        return column > label.length()
                ? " ".repeat(column - label.length() - 1) + label + " ^"
                : " ".repeat(column) + "^ " + label;
    }
}
