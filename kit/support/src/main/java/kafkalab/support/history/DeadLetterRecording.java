package kafkalab.support.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerInterceptor;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/**
 * Enters a dead letter in the history as its record's last attempt, which finishes when the broker acknowledges it.
 * Workers send, and the producer's thread hears the answer before they do.
 */
public final class DeadLetterRecording implements ProducerInterceptor<byte[], byte[]> {
    /** The record that a letter stands for, as the letter's headers name it. */
    public record Origin(String topic, int partition, long offset) {
        public static Origin of(Headers headers) {
            return new Origin(
                    header(headers, "topic"),
                    Integer.parseInt(header(headers, "partition")),
                    Long.parseLong(header(headers, "offset")));
        }

        private static String header(Headers headers, String name) {
            return new String(headers.lastHeader("dead-letter." + name).value(), UTF_8);
        }
    }

    private final Map<Origin, ConsumerRecord<String, String>> inFlight = new ConcurrentHashMap<>();
    private volatile @Nullable Recorder recorder;

    /** Settings for the producer of the dead letters. Keys must be text. */
    public static Map<String, Object> settings(Recorder recorder) {
        return Map.of(
                ProducerConfig.INTERCEPTOR_CLASSES_CONFIG,
                DeadLetterRecording.class.getName(),
                CommitInterceptor.RECORDER,
                recorder);
    }

    @Override
    public void configure(Map<String, ?> config) {
        recorder = (Recorder) config.get(CommitInterceptor.RECORDER);
    }

    @Override
    public ProducerRecord<byte[], byte[]> onSend(ProducerRecord<byte[], byte[]> letter) {
        Origin origin = Origin.of(letter.headers());
        String key = letter.key() == null ? null : new String(letter.key(), UTF_8);
        ConsumerRecord<String, String> record =
                new ConsumerRecord<>(origin.topic(), origin.partition(), origin.offset(), key, "");
        inFlight.put(origin, record);
        requireNonNull(recorder).started(record);
        return letter;
    }

    @Override
    public void onAcknowledgement(@Nullable RecordMetadata written, @Nullable Exception failure, Headers headers) {
        ConsumerRecord<String, String> record = requireNonNull(inFlight.remove(Origin.of(headers)));
        if (failure == null) {
            requireNonNull(recorder).finished(record);
        } else {
            requireNonNull(recorder).failed(record);
        }
    }

    @Override
    public void close() {}
}
