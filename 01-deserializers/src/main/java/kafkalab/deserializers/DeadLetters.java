package kafkalab.deserializers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RecordDeserializationException;
import org.jspecify.annotations.Nullable;

/** Copies undecodable records to another topic: their bytes and headers, their source, and why they failed. */
public final class DeadLetters {
    /** A message may quote the whole record, and the letter has to fit the topic. */
    private static final int LONGEST_MESSAGE = 500;

    private final Producer<ByteBuffer, ByteBuffer> producer;
    private final String topic;

    /** The caller closes the producer. Leave it at {@code acks=all}: with less, an acknowledged copy can be lost. */
    public DeadLetters(Producer<ByteBuffer, ByteBuffer> producer, String topic) {
        this.producer = producer;
        this.topic = topic;
    }

    /**
     * Returns once the broker has the copy, so that it is safe to seek past the record. Otherwise it throws, within the
     * producer's {@code max.block.ms} and {@code delivery.timeout.ms}.
     */
    public void send(RecordDeserializationException pill) {
        var letter = new ProducerRecord<>(topic, pill.keyBuffer(), pill.valueBuffer());
        pill.headers().forEach(letter.headers()::add);
        Throwable cause = Objects.requireNonNullElse(pill.getCause(), pill);
        String message = String.valueOf(cause.getMessage());
        note(letter, "topic", pill.topicPartition().topic());
        note(letter, "partition", pill.topicPartition().partition());
        note(letter, "offset", pill.offset());
        note(letter, "timestamp", pill.timestamp());
        note(letter, "part", pill.origin());
        note(letter, "exception", cause.getClass().getName());
        note(letter, "message", message.substring(0, Math.min(message.length(), LONGEST_MESSAGE)));
        try {
            producer.send(letter).get();
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        } catch (ExecutionException e) {
            throw new KafkaException(
                    "Cannot copy offset " + pill.offset() + " of " + pill.topicPartition() + " to " + topic,
                    e.getCause());
        }
    }

    private static void note(ProducerRecord<?, ?> letter, String name, @Nullable Object value) {
        letter.headers().add("dead-letter." + name, String.valueOf(value).getBytes(UTF_8));
    }
}
