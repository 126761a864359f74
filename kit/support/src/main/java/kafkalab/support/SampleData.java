package kafkalab.support;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Records to experiment on. The value of the nth record is {@code order-n}, counting from 0. */
public final class SampleData {
    private SampleData() {}

    /** Records with no key, dealt to the partitions in turn. */
    public static List<ProducerRecord<String, String>> roundRobin(String topic, int partitions, int count) {
        return IntStream.range(0, count)
                .mapToObj(n -> new ProducerRecord<String, String>(topic, n % partitions, null, "order-" + n))
                .toList();
    }

    /** Records whose keys cycle through {@code customer-0}, {@code customer-1} and so on. The key picks the partition. */
    public static List<ProducerRecord<String, String>> keyed(String topic, int keys, int count) {
        return IntStream.range(0, count)
                .mapToObj(n -> new ProducerRecord<>(topic, "customer-" + n % keys, "order-" + n))
                .toList();
    }
}
