package kafkalab.benchmark.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import kafkalab.support.history.Recorder;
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
    private static final String RECORDER = "kafkalab.recorder";

    private final Map<RecordPosition, ConsumerRecord<String, String>> inFlight = new ConcurrentHashMap<>();
    private volatile @Nullable Recorder recorder;

    static Map<String, Object> settings(Recorder recorder) {
        return Map.of(
                ProducerConfig.INTERCEPTOR_CLASSES_CONFIG, DeadLetterRecording.class.getName(), RECORDER, recorder);
    }

    @Override
    public void configure(Map<String, ?> config) {
        recorder = (Recorder) config.get(RECORDER);
    }

    @Override
    public ProducerRecord<byte[], byte[]> onSend(ProducerRecord<byte[], byte[]> letter) {
        RecordPosition source = RecordPosition.ofDeadLetter(letter.headers());
        String topic = RecordPosition.header(letter.headers(), "topic");
        String key = new String(letter.key(), UTF_8);
        ConsumerRecord<String, String> record =
                new ConsumerRecord<>(topic, source.partition(), source.offset(), key, "");
        inFlight.put(source, record);
        requireNonNull(recorder).started(record);
        return letter;
    }

    @Override
    public void onAcknowledgement(@Nullable RecordMetadata written, @Nullable Exception failure, Headers headers) {
        ConsumerRecord<String, String> record = requireNonNull(inFlight.remove(RecordPosition.ofDeadLetter(headers)));
        if (failure == null) {
            requireNonNull(recorder).finished(record);
        } else {
            requireNonNull(recorder).failed(record);
        }
    }

    @Override
    public void close() {}
}
