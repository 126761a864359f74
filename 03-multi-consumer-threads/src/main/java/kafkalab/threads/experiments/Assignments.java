package kafkalab.threads.experiments;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Comparator;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;

/** The partitions that members own, as text. */
public final class Assignments {
    private Assignments() {}

    /** One member's partition numbers, such as "0 1 2". */
    public static String numbers(Collection<TopicPartition> share) {
        if (share.isEmpty()) {
            return "none";
        }
        return share.stream()
                .map(TopicPartition::partition)
                .sorted()
                .map(String::valueOf)
                .collect(joining(" "));
    }

    /** The sizes of the members' shares, largest first, such as "4/3/3". */
    public static String split(Collection<Set<TopicPartition>> shares) {
        return shares.stream()
                .map(Set::size)
                .sorted(Comparator.reverseOrder())
                .map(String::valueOf)
                .collect(joining("/"));
    }
}
