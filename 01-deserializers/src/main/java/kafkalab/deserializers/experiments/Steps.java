package kafkalab.deserializers.experiments;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RecordDeserializationException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Deserializer;

/** The steps that {@link FirstRecord} spells out, for the experiments after it. */
public final class Steps {
    public static final Duration POLL = Duration.ofMillis(100);

    private Steps() {}

    /** Settings for a consumer that reads from the start, and belongs to no group. */
    public static Map<String, Object> config(Lab lab) {
        Map<String, Object> config = lab.connection();
        config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        // A seek or a close waits for the fetch in flight, which the broker holds for 500 ms by default.
        config.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 10);
        return config;
    }

    /** Settings for a member of a group, which commits only when it is told to. */
    public static Map<String, Object> config(Lab lab, String group, GroupMode mode) {
        Map<String, Object> config = config(lab);
        config.putAll(mode.settings());
        config.put(ConsumerConfig.GROUP_ID_CONFIG, group);
        config.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        return config;
    }

    public static List<RecordMetadata> send(Lab lab, List<ProducerRecord<byte[], byte[]>> records) {
        return lab.send(new ByteArraySerializer(), new ByteArraySerializer(), records);
    }

    /** Polls until this many records have come. */
    public static <K, V> List<ConsumerRecord<K, V>> take(KafkaConsumer<K, V> consumer, int count) {
        List<ConsumerRecord<K, V>> records = new ArrayList<>();
        Deadline.until(count + " records", () -> {
            consumer.poll(POLL).forEach(records::add);
            return records.size() >= count;
        });
        return records;
    }

    /** The first records of a topic that has one partition. */
    public static <V> List<ConsumerRecord<byte[], V>> read(Lab lab, String topic, Deserializer<V> values, int count) {
        try (var consumer = new KafkaConsumer<>(config(lab), new ByteArrayDeserializer(), values)) {
            consumer.assign(List.of(new TopicPartition(topic, 0)));
            return take(consumer, count);
        }
    }

    /** The deserializer's own words. A consumer wraps them in an exception that names only the offset. */
    public static String reason(RecordDeserializationException pill) {
        return String.valueOf(Objects.requireNonNull(pill.getCause()).getMessage());
    }
}
