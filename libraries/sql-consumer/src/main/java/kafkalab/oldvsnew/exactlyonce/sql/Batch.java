package kafkalab.oldvsnew.exactlyonce.sql;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RecordDeserializationException;
import org.jspecify.annotations.Nullable;

/**
 * What one transaction applies.
 *
 * @param next where each partition's offset moves to, in {@link #LOCK_ORDER}
 * @param undecodable a record that a deserializer refused; then there are no others
 */
record Batch<K, V>(
        ConsumerRecords<K, V> records,
        Map<TopicPartition, OffsetAndMetadata> next,
        @Nullable RecordDeserializationException undecodable) {
    /** Every member locks rows in this order, so two of them cannot deadlock on the offsets. */
    private static final Comparator<TopicPartition> LOCK_ORDER =
            Comparator.comparing(TopicPartition::topic).thenComparingInt(TopicPartition::partition);

    static <K, V> Batch<K, V> of(ConsumerRecords<K, V> records) {
        Map<TopicPartition, OffsetAndMetadata> next = new TreeMap<>(LOCK_ORDER);
        // Kafka's own figures also pass transaction markers, but an interceptor that rebuilds the batch can drop them.
        for (TopicPartition partition : records.partitions()) {
            List<ConsumerRecord<K, V>> polled = records.records(partition);
            if (!polled.isEmpty()) {
                next.put(partition, after(polled.get(polled.size() - 1)));
            }
        }
        next.putAll(records.nextOffsets());
        return new Batch<>(records, next, null);
    }

    static <K, V> Batch<K, V> of(RecordDeserializationException undecodable) {
        var next = Map.of(undecodable.topicPartition(), new OffsetAndMetadata(undecodable.offset() + 1));
        return new Batch<>(new ConsumerRecords<>(Map.of(), next), next, undecodable);
    }

    private static OffsetAndMetadata after(ConsumerRecord<?, ?> record) {
        return new OffsetAndMetadata(record.offset() + 1, record.leaderEpoch(), "");
    }

    Set<TopicPartition> partitions() {
        return next.keySet();
    }

    /** The same work as batches of one record, which show whose fault a failure is. */
    List<Batch<K, V>> singly() {
        if (records.count() <= 1) {
            return List.of(this);
        }
        List<Batch<K, V>> parts = new ArrayList<>();
        next.forEach((partition, end) -> {
            List<ConsumerRecord<K, V>> polled = records.records(partition);
            if (polled.isEmpty()) {
                parts.add(of(new ConsumerRecords<>(Map.of(), Map.of(partition, end))));
            }
            for (int n = 0; n < polled.size(); n++) {
                OffsetAndMetadata to = n == polled.size() - 1 ? end : after(polled.get(n));
                parts.add(of(new ConsumerRecords<>(Map.of(partition, List.of(polled.get(n))), Map.of(partition, to))));
            }
        });
        return parts;
    }

    /** For a message: the record that a batch of one holds. */
    String whichRecord() {
        if (undecodable != null) {
            return ", at offset " + undecodable.offset() + " of " + undecodable.topicPartition();
        }
        if (records.count() != 1) {
            return "";
        }
        return ", at " + nameOf(records.iterator().next());
    }

    static String nameOf(ConsumerRecord<?, ?> record) {
        return "offset " + record.offset() + " of " + record.topic() + "-" + record.partition();
    }
}
