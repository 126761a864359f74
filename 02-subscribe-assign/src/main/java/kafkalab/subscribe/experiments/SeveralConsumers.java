package kafkalab.subscribe.experiments;

import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import kafkalab.support.Deadline;
import kafkalab.support.Polling;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;

/**
 * Waits for consumers that an experiment polls in turn on one thread, so that it reads from top to bottom. In production
 * each consumer has a thread or a process of its own: that is lesson 03.
 */
public final class SeveralConsumers {
    private SeveralConsumers() {}

    /** Polls until a rebalance is over: every partition has one owner, and the shares are as even as they can be. */
    public static void untilBalanced(int partitions, Runnable pollEach, Consumer<?, ?>... members) {
        Deadline.until(members.length + " members to share " + partitions + " partitions", () -> {
            pollEach.run();
            List<Set<TopicPartition>> shares =
                    Stream.of(members).map(Consumer::assignment).toList();
            IntSummaryStatistics sizes = shares.stream().mapToInt(Set::size).summaryStatistics();
            long owned = shares.stream().flatMap(Set::stream).distinct().count();
            return owned == partitions && sizes.getSum() == partitions && sizes.getMax() - sizes.getMin() <= 1;
        });
    }

    public static void toEnd(Runnable pollEach, Consumer<?, ?>... consumers) {
        Deadline.until("every consumer to reach the end", () -> {
            pollEach.run();
            return Stream.of(consumers).allMatch(Polling::isAtEnd);
        });
    }
}
