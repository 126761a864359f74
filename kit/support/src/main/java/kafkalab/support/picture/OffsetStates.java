package kafkalab.support.picture;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import kafkalab.support.history.Event;

/** Where each record of one partition stands at the end of a history. */
final class OffsetStates {
    /** Where offsets share a column, the state that comes last here is shown. */
    enum State {
        FINISHED,
        REPEATED,
        WAITING,
        RUNNING,
        LOST
    }

    /** Neighbouring offsets that are drawn as one. It is empty where the offsets hold no record. */
    record Column(long first, NavigableMap<State, List<Long>> offsets) {}

    private final NavigableMap<Long, Integer> timesFinished = new TreeMap<>();
    private final Map<Long, String> runningOn = new HashMap<>();
    private long committed = Event.NO_OFFSET;

    /** Takes the partition's own events, and every crash. */
    void see(Event event) {
        switch (event.kind()) {
            case PRODUCED -> timesFinished.putIfAbsent(event.offset(), 0);
            case STARTED -> {
                timesFinished.putIfAbsent(event.offset(), 0);
                runningOn.put(event.offset(), event.member());
            }
            case FINISHED -> {
                timesFinished.merge(event.offset(), 1, Integer::sum);
                runningOn.remove(event.offset());
            }
            case FAILED -> runningOn.remove(event.offset());
            case CRASHED -> runningOn.values().removeIf(event.member()::equals);
            case COMMITTED -> committed = event.offset();
            case ASSIGNED, REVOKED, EVICTED -> {}
        }
    }

    boolean isEmpty() {
        return timesFinished.isEmpty();
    }

    long committed() {
        return committed;
    }

    long offsetsPerColumn(int mostColumns) {
        return (timesFinished.lastKey() - timesFinished.firstKey()) / mostColumns + 1;
    }

    List<Column> columns(int mostColumns) {
        long width = offsetsPerColumn(mostColumns);
        List<Column> columns = new ArrayList<>();
        for (long from = timesFinished.firstKey(); from <= timesFinished.lastKey(); from += width) {
            NavigableMap<State, List<Long>> offsets = new TreeMap<>();
            timesFinished
                    .subMap(from, from + width)
                    .forEach((offset, times) -> offsets.computeIfAbsent(
                                    state(offset, times), unused -> new ArrayList<>())
                            .add(offset));
            columns.add(new Column(from, offsets));
        }
        return columns;
    }

    /** The column that the commit point is in, or the one after the last if every record is committed. */
    int commitColumn(int mostColumns) {
        long width = offsetsPerColumn(mostColumns);
        long first = timesFinished.firstKey();
        long last = timesFinished.lastKey();
        return (int) (committed > last ? (last - first) / width + 1 : Math.max(0, committed - first) / width);
    }

    private State state(long offset, int times) {
        if (times > 0) {
            return times == 1 ? State.FINISHED : State.REPEATED;
        }
        if (runningOn.containsKey(offset)) {
            return State.RUNNING;
        }
        return offset < committed ? State.LOST : State.WAITING;
    }
}
