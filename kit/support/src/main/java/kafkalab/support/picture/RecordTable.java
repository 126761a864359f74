package kafkalab.support.picture;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import kafkalab.support.history.Event;
import kafkalab.support.history.Problem;
import kafkalab.support.history.Verdict;
import kafkalab.support.picture.Timeline.Span;
import org.apache.kafka.common.TopicPartition;

/**
 * A chart's records as rows, by partition and offset, for finding one whose bar is hidden or out of a keyboard's reach.
 *
 * @param leftOut how many rows did not fit. Those of records that were simply processed are the first to go.
 */
public record RecordTable(List<Row> rows, int leftOut) {
    private static final int MOST_ROWS = 1_000;

    /** One attempt at a record, or its loss. */
    public record Row(String partition, long offset, String key, String outcome, String who, String when) {}

    private record Entry(TopicPartition partition, long nanos, Row row) {}

    public boolean hasRows() {
        return !rows.isEmpty();
    }

    public boolean isCut() {
        return leftOut > 0;
    }

    static RecordTable of(Timeline timeline, WorkBars bars, Verdict verdict) {
        List<Entry> entries = new ArrayList<>();
        for (Problem problem : verdict.problems()) {
            if (problem.kind() == Problem.Kind.LOST) {
                problem.offsets().forEach(offset -> entries.add(lost(timeline, problem.partition(), offset)));
            }
        }
        timeline.allWork().stream()
                .sorted(Comparator.comparing(span -> bars.shapeOf(span) == ShapeKind.FINISHED))
                .limit(MOST_ROWS)
                .forEach(span -> entries.add(attempt(timeline, span, bars.shapeOf(span))));
        List<Row> rows = entries.stream()
                .limit(MOST_ROWS)
                .sorted(Comparator.comparing(Entry::partition, Timeline.BY_NAME)
                        .thenComparingLong(entry -> entry.row().offset())
                        .thenComparingLong(Entry::nanos))
                .map(Entry::row)
                .toList();
        int all = verdict.offsets(Problem.Kind.LOST).size() + timeline.allWork().size();
        return new RecordTable(rows, all - rows.size());
    }

    private static Entry lost(Timeline timeline, TopicPartition partition, long offset) {
        Row row = new Row(timeline.label(partition), offset, "", ShapeKind.LOST.meaning(), "", "");
        return new Entry(partition, Long.MAX_VALUE, row);
    }

    private static Entry attempt(Timeline timeline, Span span, ShapeKind shape) {
        Event start = span.open();
        Row row = new Row(
                timeline.label(start.partition()),
                start.offset(),
                start.key() == null ? "" : Canvas.shortened(start.key(), WorkBars.LONGEST_KEY),
                shape.meaning(),
                timeline.worker(start),
                timeline.time(start) + (span.close() == null ? " on" : " to " + timeline.time(span.close())));
        return new Entry(start.partition(), start.nanos(), row);
    }
}
