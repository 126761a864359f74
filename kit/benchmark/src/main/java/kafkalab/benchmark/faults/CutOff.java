package kafkalab.benchmark.faults;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import kafkalab.support.history.Event;
import org.apache.kafka.common.TopicPartition;

/** A silence in one member's network, in the clock of the history. */
record CutOff(String member, long fromNanos, long untilNanos) {
    private record Owner(String member, TopicPartition partition) {}

    /**
     * How many records the member started in a partition after a new owner had begun there. That is watched past the
     * end of the silence, until the partition is assigned to the member again.
     */
    long lateStarts(List<Event> events) {
        Set<Owner> newOwners = new HashSet<>();
        Set<TopicPartition> takenOver = new HashSet<>();
        Set<TopicPartition> givenBack = new HashSet<>();
        long late = 0;
        for (Event event : events) {
            TopicPartition partition = event.partition();
            if (event.nanos() < fromNanos || givenBack.contains(partition)) {
                continue;
            }
            boolean own = event.member().equals(member);
            if (event.kind() == Event.Kind.ASSIGNED && !own) {
                newOwners.add(new Owner(event.member(), partition));
            } else if (event.kind() == Event.Kind.ASSIGNED && event.nanos() > untilNanos) {
                givenBack.add(partition);
            } else if (event.kind() == Event.Kind.STARTED && own && takenOver.contains(partition)) {
                late++;
            } else if (event.kind() == Event.Kind.STARTED && newOwners.contains(new Owner(event.member(), partition))) {
                takenOver.add(partition);
            }
        }
        return late;
    }
}
