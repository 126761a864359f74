package kafkalab.pool.internal.clients;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;

/** Writes records that cannot be finished to a topic, with headers that give source and cause. Thread-safe. */
public final class DeadLetters implements AutoCloseable {
    /** An exception's message may quote the whole record, and the letter has to fit the topic. */
    private static final int MAX_MESSAGE_CHARS = 1000;

    private final Producer<byte[], byte[]> producer;
    private final String topic;

    public DeadLetters(Producer<byte[], byte[]> producer, String topic) {
        this.producer = producer;
        this.topic = topic;
    }

    /**
     * Returns once the broker has the letter. The producer's {@code delivery.timeout.ms} bounds the wait.
     *
     * @throws RetriableException if the cluster is away
     */
    public void send(ConsumerRecord<byte[], byte[]> original, int attempts, Throwable cause) {
        try {
            producer.send(letterFor(original, attempts, cause)).get();
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof RecordTooLargeException tooLarge) {
                throw new KafkaException(
                        "The letter, with its headers, is too large. Raise max.message.bytes of the topic " + topic
                                + ", and above 32 MiB also max.request.size and buffer.memory of its producer.",
                        tooLarge);
            }
            throw e.getCause() instanceof KafkaException failure ? failure : new KafkaException(e.getCause());
        }
    }

    private ProducerRecord<byte[], byte[]> letterFor(
            ConsumerRecord<byte[], byte[]> original, int attempts, Throwable cause) {
        Headers headers = new RecordHeaders(original.headers().toArray());
        add(headers, "topic", original.topic());
        add(headers, "partition", original.partition());
        add(headers, "offset", original.offset());
        add(headers, "timestamp", original.timestamp());
        add(headers, "attempts", attempts);
        add(headers, "exception", cause.getClass().getName());
        add(headers, "message", messageOf(cause));
        Throwable root = Causes.rootOf(cause);
        add(headers, "root-exception", root.getClass().getName());
        add(headers, "root-message", messageOf(root));
        // With the record's own timestamp, retention could delete the letter at once.
        return new ProducerRecord<>(topic, null, original.key(), original.value(), headers);
    }

    private static String messageOf(Throwable cause) {
        String message = Objects.requireNonNullElse(cause.getMessage(), "");
        return message.substring(0, Math.min(message.length(), MAX_MESSAGE_CHARS));
    }

    private static void add(Headers headers, String name, Object value) {
        headers.add("dead-letter." + name, value.toString().getBytes(UTF_8));
    }

    /** Does not wait: a letter that is still on its way belongs to a record that was not committed. */
    @Override
    public void close() {
        producer.close(Duration.ZERO);
    }
}
