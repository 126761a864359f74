package kafkalab.subscribe;

import java.time.Duration;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import kafkalab.support.Deadline;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/**
 * Polls several consumers in turn on the calling thread, so that an experiment reads from top to bottom. In production
 * each consumer has a thread or a process of its own: that is lesson 03.
 */
public final class Turns {
    private static final Duration TURN = Duration.ofMillis(5);

    private final Map<KafkaConsumer<String, String>, Consumer<ConsumerRecord<String, String>>> handlers =
            new LinkedHashMap<>();

    public void add(KafkaConsumer<String, String> consumer, Consumer<ConsumerRecord<String, String>> handler) {
        handlers.put(consumer, handler);
    }

    public void remove(KafkaConsumer<String, String> consumer) {
        handlers.remove(consumer);
    }

    public void pollUntil(String what, BooleanSupplier condition) {
        Deadline deadline = Deadline.waitingFor(what);
        while (!condition.getAsBoolean()) {
            deadline.check();
            handlers.forEach((consumer, handler) -> consumer.poll(TURN).forEach(handler));
        }
    }

    /** Polls until a rebalance is over: every partition has one owner, and the shares are as even as they can be. */
    public void pollUntilShared(int partitions) {
        pollUntil(handlers.size() + " members to share " + partitions + " partitions", () -> areShared(partitions));
    }

    public void pollToEnd() {
        pollUntil(
                "every consumer to reach the end",
                () -> handlers.keySet().stream().allMatch(Polling::isAtEnd));
    }

    private boolean areShared(int partitions) {
        List<Set<TopicPartition>> shares =
                handlers.keySet().stream().map(KafkaConsumer::assignment).toList();
        IntSummaryStatistics sizes = shares.stream().mapToInt(Set::size).summaryStatistics();
        long owned = shares.stream().flatMap(Set::stream).distinct().count();
        return owned == partitions && sizes.getSum() == partitions && sizes.getMax() - sizes.getMin() <= 1;
    }
}
