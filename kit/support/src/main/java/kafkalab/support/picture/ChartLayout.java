package kafkalab.support.picture;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import kafkalab.support.history.Event;
import kafkalab.support.history.Event.Kind;
import kafkalab.support.history.Problem;
import kafkalab.support.history.Verdict;
import kafkalab.support.picture.Timeline.Span;
import org.apache.kafka.common.TopicPartition;

/** Lays a chart out from the top: the time axis, the group's events, each partition, and then the threads. */
final class ChartLayout {
    private static final int MOST_PARTITIONS = 12;
    private static final int MOST_THREADS = 16;
    private static final int MOST_FINDINGS = 8;
    private static final int LANE = 16;
    private static final int GAP = 12;

    private final Timeline timeline;
    private final Verdict verdict;
    private final Canvas canvas;
    private final WorkBars bars;
    private final OwnerBands membership;
    private final int eventCount;
    private final Map<TopicPartition, List<Event>> eventsOf;
    private final Map<TopicPartition, List<Span>> workOf;

    ChartLayout(List<Event> events, Timeline timeline, Verdict verdict) {
        this.timeline = timeline;
        this.verdict = verdict;
        canvas = new Canvas(timeline);
        bars = new WorkBars(timeline, canvas);
        membership = new OwnerBands(timeline, canvas);
        eventCount = events.size();
        eventsOf = events.stream().filter(event -> event.kind() != Kind.CRASHED).collect(groupingBy(Event::partition));
        workOf = timeline.allWork().stream()
                .collect(groupingBy(span -> span.open().partition()));
    }

    Chart draw(String title) {
        int axis = canvas.grow(20) + 8;
        int groupLane = membership.changed() ? canvas.grow(LANE) + LANE / 2 : axis;
        drawPartitions();
        drawThreads();
        canvas.timeAxis(axis);
        membership.drawChanges(groupLane);
        String summary =
                String.format(Locale.ROOT, "%,d events in %s", eventCount, Canvas.millis(timeline.durationNanos()));
        return canvas.chart(title, summary, findings(), RecordTable.of(timeline, bars, verdict));
    }

    private void drawPartitions() {
        Set<TopicPartition> all = new TreeSet<>(Timeline.BY_NAME);
        all.addAll(eventsOf.keySet());
        List<TopicPartition> shown = choose(
                all,
                MOST_PARTITIONS,
                partition -> problemsOf(partition).findAny().isPresent()
                        || isEventful(workOf.getOrDefault(partition, List.of())));
        int room = Math.max(64, 200 / Math.max(1, shown.size()));
        shown.forEach(partition -> drawPartition(partition, room));
        noteLeftOut(all.size() - shown.size(), "partitions");
    }

    private void drawPartition(TopicPartition partition, int room) {
        List<Event> events = eventsOf.getOrDefault(partition, List.of());
        List<Event> commits =
                events.stream().filter(event -> event.kind() == Kind.COMMITTED).toList();
        LongSummaryStatistics offsets = events.stream()
                .filter(event -> event.kind() != Kind.COMMITTED && event.offset() != Event.NO_OFFSET)
                .mapToLong(Event::offset)
                .summaryStatistics();
        canvas.grow(offsets.getCount() > 0 ? GAP : GAP / 2);
        int lane = membership.drawOwners(partition);
        canvas.laneName("lane", lane, timeline.label(partition));
        if (offsets.getCount() == 0) {
            Canvas.groups(commits, commit -> canvas.x(commit) / Canvas.GRAIN)
                    .forEach(close -> OffsetPlot.mark(canvas, close, lane));
            return;
        }
        OffsetPlot plot = new OffsetPlot(canvas, offsets, room);
        problemsOf(partition)
                .filter(problem -> problem.kind() == Problem.Kind.LOST)
                .forEach(plot::lost);
        plot.work(workOf.getOrDefault(partition, List.of()), bars);
        plot.commits(commits);
    }

    private void drawThreads() {
        if (timeline.work.isEmpty()) {
            return;
        }
        int heading = canvas.grow(GAP + LANE) + GAP + LANE / 2;
        canvas.laneName("lane", heading, "threads");
        if (!timeline.hasOnePartition()) {
            canvas.text("aside", Canvas.LEFT, heading, Canvas.RIGHT, "labels are partition:offset");
        }
        var shown = choose(timeline.work.entrySet(), MOST_THREADS, thread -> isEventful(thread.getValue()));
        for (Map.Entry<String, List<Span>> thread : shown) {
            int top = canvas.grow(LANE);
            canvas.laneName("thread", top + LANE / 2, thread.getKey());
            canvas.box("plot", Canvas.LEFT, top, Canvas.RIGHT - Canvas.LEFT, LANE - 2, "");
            bars.draw(thread.getValue(), span -> top, LANE - 2, timeline::shortLabel);
        }
        noteLeftOut(timeline.work.size() - shown.size(), "threads");
    }

    /** As many as fit, in their order. Those with something to see are the last to be left out. */
    private static <T> List<T> choose(Collection<T> all, int most, Predicate<T> worthSeeing) {
        List<T> ordered = List.copyOf(all);
        return Stream.concat(all.stream().filter(worthSeeing), all.stream().filter(worthSeeing.negate()))
                .limit(most)
                .sorted(Comparator.comparingInt(ordered::indexOf))
                .toList();
    }

    private boolean isEventful(List<Span> work) {
        return work.stream().anyMatch(span -> bars.shapeOf(span) != ShapeKind.FINISHED);
    }

    private Stream<Problem> problemsOf(TopicPartition partition) {
        return verdict.ignoring(Problem.Kind.UNACCOUNTED).problems().stream()
                .filter(problem -> problem.partition().equals(partition));
    }

    private void noteLeftOut(int count, String what) {
        if (count > 0) {
            canvas.text(
                    "aside", Canvas.LEFT, canvas.grow(LANE) + LANE / 2, Canvas.RIGHT, what + " not drawn: " + count);
        }
    }

    private List<String> findings() {
        if (verdict.isClean() && verdict.finished() == 0) {
            return List.of();
        }
        List<String> all = verdict.toString().lines().toList();
        List<String> shown = new ArrayList<>(all.subList(0, Math.min(all.size(), MOST_FINDINGS)));
        if (all.size() > shown.size()) {
            shown.add("and " + (all.size() - shown.size()) + " more");
        }
        return shown;
    }
}
