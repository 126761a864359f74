import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import kafkalab.support.history.Event;
import kafkalab.support.history.Event.Kind;
import kafkalab.support.history.History;
import kafkalab.support.report.Report;
import org.apache.kafka.common.TopicPartition;

/** Writes the report of a made-up history: over 100,000 events, markup in every key, one record lost, some repeated. */
public final class LargeReport {
    private static final String MARKUP = "</title></svg><img src=x><script>document.title='ran'</script>";
    private static final int PARTITIONS = 6;
    private static final int RECORDS_EACH = 8_400;
    private static final int WORKERS = 64;
    private static final int COMMIT_EVERY = 500;
    private static final int CRASH_AT = 4_300;
    private static final int LOST_OFFSET = 6_000;
    private static final long MILLISECOND = 1_000_000;

    private final History history = new History(MARKUP);
    private final Random random = new Random(1);

    public static void main(String[] args) {
        History history = new LargeReport().record();
        long start = System.nanoTime();
        Report report = new Report("A large report");
        report.add(MARKUP, List.of(MARKUP), List.of(history));
        report.write(Path.of(args[0]));
        System.out.println(history.events().size() + " events written in "
                + (System.nanoTime() - start) / MILLISECOND + " ms");
    }

    private History record() {
        add(CRASH_AT, Kind.STARTED, "A", "worker-0", new TopicPartition("orders", 0), CRASH_AT);
        add(CRASH_AT + 100, Kind.CRASHED, "A", "main", Event.NO_PARTITION, Event.NO_OFFSET);
        for (int number = 0; number < PARTITIONS; number++) {
            TopicPartition partition = new TopicPartition("orders", number);
            own("A", partition, 0, CRASH_AT, 0);
            own("B", partition, CRASH_AT / COMMIT_EVERY * COMMIT_EVERY, RECORDS_EACH, 1_000);
        }
        return history;
    }

    /** The member starts a record each millisecond. */
    private void own(String member, TopicPartition partition, int from, int to, int delay) {
        add(delay + from - 1, Kind.ASSIGNED, member, "main", partition, Event.NO_OFFSET);
        for (int offset = from; offset < to; offset++) {
            long now = delay + offset;
            add(0, Kind.PRODUCED, "producer", "main", partition, offset);
            if (offset != LOST_OFFSET || partition.partition() != 2) {
                String thread = "worker-" + (1 + random.nextInt(WORKERS));
                add(now, Kind.STARTED, member, thread, partition, offset);
                add(now + 1 + random.nextInt(20), Kind.FINISHED, member, thread, partition, offset);
            }
            if (offset % COMMIT_EVERY == 0) {
                add(now + 50, Kind.COMMITTED, member, "main", partition, offset);
            }
        }
    }

    private void add(long millis, Kind kind, String member, String thread, TopicPartition partition, long offset) {
        history.add(new Event(millis * MILLISECOND, kind, member, thread, partition, offset, MARKUP + offset));
    }
}
