package kafkalab.oldvsnew;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import kafkalab.support.Deadline;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;

/** A poll loop that ends, and a short way to print what it read. */
public final class Polling {
    public static final Duration TIMEOUT = Duration.ofMillis(20);

    private Polling() {}

    /** Polls until at least so many records have come. */
    public static <K, V> List<ConsumerRecord<K, V>> read(KafkaConsumer<K, V> consumer, int count) {
        Deadline deadline = Deadline.waitingFor(count + " records");
        List<ConsumerRecord<K, V>> records = new ArrayList<>();
        while (records.size() < count) {
            deadline.check();
            consumer.poll(TIMEOUT).forEach(records::add);
        }
        return records;
    }

    public static List<Long> offsets(List<? extends ConsumerRecord<?, ?>> records) {
        return records.stream().map(ConsumerRecord::offset).toList();
    }

    /** "5-9" for an unbroken run, and otherwise every offset. */
    public static String inShort(List<Long> offsets) {
        if (offsets.isEmpty()) {
            return "nothing";
        }
        long first = offsets.get(0);
        long last = offsets.get(offsets.size() - 1);
        return first < last
                        && offsets.equals(
                                LongStream.rangeClosed(first, last).boxed().toList())
                ? first + "-" + last
                : offsets.stream().map(String::valueOf).collect(Collectors.joining(", "));
    }
}
