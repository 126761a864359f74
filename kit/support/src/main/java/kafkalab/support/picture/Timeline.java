package kafkalab.support.picture;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import kafkalab.support.history.Event;
import kafkalab.support.history.Event.Kind;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** A history as stretches of time, ready to draw. The time before any consumer acts is left out. */
final class Timeline {
    /**
     * From an assignment or the start of a record, to whatever ended it.
     *
     * @param close null if it was still going on when the history ended
     */
    record Span(Event open, @Nullable Event close) {
        boolean endedBy(Kind kind) {
            return close != null && close.kind() == kind;
        }
    }

    private record Open(String member, TopicPartition partition, long offset) {
        Open(Event event) {
            this(event.member(), event.partition(), event.offset());
        }
    }

    static final Comparator<TopicPartition> BY_NAME =
            Comparator.comparing(TopicPartition::topic).thenComparing(TopicPartition::partition);

    private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");
    /** Worker 2 comes before worker 10. */
    private static final Comparator<String> NATURAL = Comparator.<String, String>comparing(name -> NUMBER.matcher(name)
                    .replaceAll(digits -> "0".repeat(9 - digits.group().length()) + digits.group()))
            .thenComparing(Comparator.naturalOrder());

    /** A thread's name often holds one of the lab's group ids. What tells threads apart comes after it. */
    private static final Pattern GROUP_ID = Pattern.compile("^.*\\blab-.*-\\p{XDigit}{8}-");

    final List<Event> events;
    final Map<TopicPartition, List<Span>> ownership = new TreeMap<>(BY_NAME);
    final Map<String, List<Span>> work = new TreeMap<>(NATURAL);

    private final Map<String, List<Span>> unsortedWork = new HashMap<>();
    private final boolean oneMember;
    private final boolean oneTopic;
    private final boolean onePartition;

    Timeline(List<Event> history) {
        events = history.stream().filter(event -> event.kind() != Kind.PRODUCED).toList();
        oneMember = members().size() == 1;
        oneTopic = events.stream()
                        .filter(event -> event.kind() != Kind.CRASHED)
                        .map(event -> event.partition().topic())
                        .distinct()
                        .count()
                == 1;
        onePartition = events.stream()
                        .filter(event -> event.kind() != Kind.CRASHED && event.offset() != Event.NO_OFFSET)
                        .map(Event::partition)
                        .distinct()
                        .count()
                <= 1;
        Map<Open, Event> open = new HashMap<>();
        for (Event event : events) {
            switch (event.kind()) {
                case ASSIGNED, STARTED -> add(open.put(new Open(event), event), event);
                case REVOKED, EVICTED -> add(open.remove(new Open(event)), event);
                // Work whose start was not recorded took no time.
                case FINISHED, FAILED -> add(Objects.requireNonNullElse(open.remove(new Open(event)), event), event);
                case CRASHED -> crash(open, event);
                case PRODUCED, COMMITTED -> {}
            }
        }
        open.values().forEach(event -> add(event, null));
        work.putAll(unsortedWork);
        Comparator<Span> byStart = Comparator.comparingLong(span -> span.open().nanos());
        ownership.values().forEach(spans -> spans.sort(byStart));
        work.values().forEach(spans -> spans.sort(byStart));
    }

    private void crash(Map<Open, Event> open, Event crash) {
        List<Event> cutShort = open.values().stream()
                .filter(event -> event.member().equals(crash.member()))
                .toList();
        cutShort.forEach(event -> add(open.remove(new Open(event)), crash));
    }

    private void add(@Nullable Event open, @Nullable Event close) {
        if (open == null) {
            return;
        }
        List<Span> lane = open.kind() == Kind.ASSIGNED
                ? ownership.computeIfAbsent(open.partition(), unused -> new ArrayList<>())
                : unsortedWork.computeIfAbsent(worker(open), unused -> new ArrayList<>());
        lane.add(new Span(open, close));
    }

    String worker(Event event) {
        String thread = GROUP_ID.matcher(event.thread()).replaceFirst("");
        return oneMember ? thread : event.member() + " " + thread;
    }

    String label(TopicPartition partition) {
        return oneTopic ? "partition " + partition.partition() : partition.toString();
    }

    /** Names a record in a thread's lane, where "91" twice would read as a repeat if they were of two partitions. */
    String shortLabel(Event record) {
        if (onePartition) {
            return Long.toString(record.offset());
        }
        return (oneTopic ? "p" + record.partition().partition() : record.partition()) + ":" + record.offset();
    }

    boolean hasOnePartition() {
        return onePartition;
    }

    List<Span> allWork() {
        return work.values().stream()
                .flatMap(List::stream)
                .sorted(Comparator.comparingLong(span -> span.open().nanos()))
                .toList();
    }

    /** In order of appearance. */
    List<String> members() {
        return events.stream().map(Event::member).distinct().toList();
    }

    String time(Event event) {
        return Canvas.millis(event.nanos() - events.get(0).nanos());
    }

    long durationNanos() {
        return events.isEmpty()
                ? 1
                : Math.max(
                        1, events.get(events.size() - 1).nanos() - events.get(0).nanos());
    }

    /** Where the event falls, from 0 to 1. Null stands for the end. */
    double position(@Nullable Event event) {
        return event == null ? 1 : (double) (event.nanos() - events.get(0).nanos()) / durationNanos();
    }
}
