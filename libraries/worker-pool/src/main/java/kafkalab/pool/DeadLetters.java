package kafkalab.pool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** Writes records that cannot be finished to a topic, with headers that give source and cause. Thread-safe. */
final class DeadLetters implements AutoCloseable {
    /** An exception's message may quote the whole record, and the letter has to fit the topic. */
    private static final int MAX_MESSAGE_CHARS = 1000;

    private final Producer<byte[], byte[]> producer;
    private final String topic;

    DeadLetters(Producer<byte[], byte[]> producer, String topic) {
        this.producer = producer;
        this.topic = topic;
    }

    /** Taken before a deserializer or the handler can change the arrays or the list of headers. */
    ProducerRecord<byte[], byte[]> copyOf(ConsumerRecord<byte[], byte[]> raw) {
        ProducerRecord<byte[], byte[]> letter = new ProducerRecord<>(topic, copyOf(raw.key()), copyOf(raw.value()));
        raw.headers().forEach(header -> letter.headers().add(header.key(), copyOf(header.value())));
        return letter;
    }

    private static byte @Nullable [] copyOf(byte @Nullable [] bytes) {
        return bytes == null ? null : bytes.clone();
    }

    /** Returns once the broker has the letter. The producer's {@code delivery.timeout.ms} bounds the wait. */
    void send(Task<?, ?> task, int attempts, Throwable cause) throws InterruptedException, ExecutionException {
        ProducerRecord<byte[], byte[]> letter = requireNonNull(task.deadLetter());
        String message = cause.getMessage() == null ? "" : cause.getMessage();
        addHeader(letter, "topic", task.ownership().partition().topic());
        addHeader(letter, "partition", task.ownership().partition().partition());
        addHeader(letter, "offset", task.slot().offset());
        addHeader(letter, "attempts", attempts);
        addHeader(letter, "exception", cause.getClass().getName());
        addHeader(letter, "message", message.substring(0, Math.min(message.length(), MAX_MESSAGE_CHARS)));
        producer.send(letter).get();
    }

    private static void addHeader(ProducerRecord<byte[], byte[]> letter, String name, Object value) {
        letter.headers().add("dead-letter." + name, value.toString().getBytes(UTF_8));
    }

    /** Does not wait: a letter that is still on its way belongs to a record that was not committed. */
    @Override
    public void close() {
        producer.close(Duration.ZERO);
    }
}
