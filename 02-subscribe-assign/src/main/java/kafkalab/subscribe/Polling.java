package kafkalab.subscribe;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import kafkalab.support.Deadline;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** Poll loops that end. A service polls for ever; an experiment has to know when it has seen everything. */
public final class Polling {
    /** The longest that one poll waits. It returns sooner when there are records. */
    public static final Duration TIMEOUT = Duration.ofMillis(20);

    private Polling() {}

    /** The records of the first poll that returns any. */
    public static <K, V> List<ConsumerRecord<K, V>> nextBatch(KafkaConsumer<K, V> consumer) {
        Deadline deadline = Deadline.waitingFor("a batch of records");
        List<ConsumerRecord<K, V>> records = new ArrayList<>();
        while (records.isEmpty()) {
            deadline.check();
            consumer.poll(TIMEOUT).forEach(records::add);
        }
        return records;
    }

    /** Everything from the consumer's position to the end of its partitions, which may be nothing. */
    public static <K, V> List<ConsumerRecord<K, V>> toEnd(KafkaConsumer<K, V> consumer) {
        return until(consumer, "the consumer to get partitions and reach their end", () -> isAtEnd(consumer));
    }

    /** Polls until the condition holds, and returns what arrived meanwhile. */
    public static <K, V> List<ConsumerRecord<K, V>> until(
            KafkaConsumer<K, V> consumer, String what, BooleanSupplier condition) {
        Deadline deadline = Deadline.waitingFor(what);
        List<ConsumerRecord<K, V>> records = new ArrayList<>();
        while (!condition.getAsBoolean()) {
            deadline.check();
            consumer.poll(TIMEOUT).forEach(records::add);
        }
        return records;
    }

    /** An empty poll does not mean "no more records": the consumer may still be joining. The end offsets do. */
    static boolean isAtEnd(KafkaConsumer<?, ?> consumer) {
        Set<TopicPartition> partitions = consumer.assignment();
        return !partitions.isEmpty()
                && consumer.endOffsets(partitions).entrySet().stream()
                        .allMatch(end -> consumer.position(end.getKey()) >= end.getValue());
    }

    public static List<Long> offsets(List<? extends ConsumerRecord<?, ?>> records) {
        return records.stream().map(ConsumerRecord::offset).toList();
    }
}
