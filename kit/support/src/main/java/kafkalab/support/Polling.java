package kafkalab.support;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;

/**
 * Poll loops that end. A service polls for ever; an experiment has to know when it has seen enough. The call of
 * {@code poll} stays in the lesson: {@code Polling.take(5, () -> consumer.poll(TIMEOUT))}.
 */
public final class Polling {
    /** The longest that one poll waits. It returns sooner when there are records. */
    public static final Duration TIMEOUT = Duration.ofMillis(20);

    private Polling() {}

    /** Polls until at least this many records have come, and returns them all. */
    public static <K, V> List<ConsumerRecord<K, V>> take(int count, Supplier<ConsumerRecords<K, V>> poll) {
        return collect(count == 1 ? "a record" : count + " records", records -> records.size() >= count, poll);
    }

    /** The records of the first poll that returns any. */
    public static <K, V> List<ConsumerRecord<K, V>> nextBatch(Supplier<ConsumerRecords<K, V>> poll) {
        return take(1, poll);
    }

    /** Everything from the consumer's position to the end of its partitions, which may be nothing. */
    public static <K, V> List<ConsumerRecord<K, V>> toEnd(
            Consumer<K, V> consumer, Supplier<ConsumerRecords<K, V>> poll) {
        return until("the consumer to get partitions and reach their end", () -> isAtEnd(consumer), poll);
    }

    /** Polls until the condition holds, and returns what arrived meanwhile. */
    public static <K, V> List<ConsumerRecord<K, V>> until(
            String what, BooleanSupplier condition, Supplier<ConsumerRecords<K, V>> poll) {
        return collect(what, records -> condition.getAsBoolean(), poll);
    }

    /** An empty poll does not mean "no more records": the consumer may still be joining. The end offsets do. */
    public static boolean isAtEnd(Consumer<?, ?> consumer) {
        Set<TopicPartition> partitions = consumer.assignment();
        return !partitions.isEmpty()
                && consumer.endOffsets(partitions).entrySet().stream()
                        .allMatch(end -> consumer.position(end.getKey()) >= end.getValue());
    }

    public static List<Long> offsets(List<? extends ConsumerRecord<?, ?>> records) {
        return records.stream().map(ConsumerRecord::offset).toList();
    }

    private static <K, V> List<ConsumerRecord<K, V>> collect(
            String what, Predicate<List<ConsumerRecord<K, V>>> enough, Supplier<ConsumerRecords<K, V>> poll) {
        List<ConsumerRecord<K, V>> records = new ArrayList<>();
        for (Deadline deadline = Deadline.waitingFor(what); !enough.test(records); ) {
            deadline.check();
            poll.get().forEach(records::add);
        }
        return records;
    }
}
