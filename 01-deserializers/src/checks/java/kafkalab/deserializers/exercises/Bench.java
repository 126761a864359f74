package kafkalab.deserializers.exercises;

import static kafkalab.support.exercise.Feedback.require;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import kafkalab.support.Deadline;
import kafkalab.support.Lab;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Deserializer;

/** What this lesson's checks share. */
final class Bench {
    private Bench() {}

    static byte[] bytes(String hex) {
        return HexFormat.of().parseHex(hex.replace(" ", ""));
    }

    static <T> void requireValue(Deserializer<T> answer, String what, String hex, T expected) {
        try {
            T read = answer.deserialize("topic", bytes(hex));
            require(
                    Objects.equals(read, expected),
                    "Wrong value for %s.\nbytes:    %s\nexpected: %s\ngot:      %s",
                    what,
                    hex,
                    expected,
                    read);
        } catch (SerializationException e) {
            throw new AssertionError(
                    "You refused " + what + ": " + e.getMessage() + "\nbytes:    " + hex + "\nexpected: " + expected,
                    e);
        }
    }

    static void requireRefusal(Deserializer<?> answer, String what, String hex) {
        Object outcome;
        try {
            outcome = answer.deserialize("topic", bytes(hex));
        } catch (SerializationException refused) {
            return;
        } catch (RuntimeException e) {
            outcome = e;
        }
        throw new AssertionError(
                "Expected a SerializationException for " + what + ".\nbytes: " + hex + "\ngot:   " + outcome);
    }

    /** Settings for a consumer that has no group, and reads from the start. */
    static Map<String, Object> config(Lab lab) {
        Map<String, Object> config = lab.connection();
        config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        config.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 10);
        return config;
    }

    /** Sends these values through the broker, and returns what a consumer with this deserializer makes of them. */
    static <T> List<T> throughTheBroker(Lab lab, Deserializer<T> deserializer, byte[]... values) {
        String topic = lab.topic("exercise", 1);
        lab.send(
                new ByteArraySerializer(),
                new ByteArraySerializer(),
                Stream.of(values)
                        .map(value -> new ProducerRecord<byte[], byte[]>(topic, value))
                        .toList());
        List<T> read = new ArrayList<>();
        try (var consumer = new KafkaConsumer<>(config(lab), new ByteArrayDeserializer(), deserializer)) {
            consumer.assign(List.of(new TopicPartition(topic, 0)));
            Deadline.until(values.length + " records", () -> {
                consumer.poll(Duration.ofMillis(100)).forEach(record -> read.add(record.value()));
                return read.size() == values.length;
            });
        }
        return read;
    }
}
