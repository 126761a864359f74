package kafkalab.support.history;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;

/** Judges a history. Kafka promises nothing across partitions, so each is judged alone. */
public final class HistoryChecker {
    private static final Comparator<Problem> WORST_FIRST = Comparator.comparing(Problem::kind)
            .thenComparing(problem -> problem.partition().topic())
            .thenComparing(problem -> problem.partition().partition());

    private HistoryChecker() {}

    /** The events must be in order of time. */
    public static Verdict check(List<Event> events) {
        Map<TopicPartition, PartitionChecker> partitions = new HashMap<>();
        // A fast consumer can commit a record before its producer has heard that it was written.
        for (Event event : events) {
            partitions.computeIfAbsent(event.partition(), PartitionChecker::new).expect(event);
        }
        for (Event event : events) {
            if (event.kind() == Event.Kind.CRASHED) {
                partitions.values().forEach(partition -> partition.see(event));
            } else {
                partitions
                        .computeIfAbsent(event.partition(), PartitionChecker::new)
                        .see(event);
            }
        }
        List<Problem> problems = new ArrayList<>();
        long finished = 0;
        long replays = 0;
        for (PartitionChecker partition : partitions.values()) {
            problems.addAll(partition.problems());
            finished += partition.finished();
            replays += partition.replays();
        }
        problems.sort(WORST_FIRST);
        return new Verdict(List.copyOf(problems), finished, replays);
    }
}
