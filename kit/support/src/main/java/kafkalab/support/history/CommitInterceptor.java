package kafkalab.support.history;

import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerInterceptor;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Tells a {@link Recorder} of each commit. Kafka creates it from {@link Recorder#commitRecording}. */
public final class CommitInterceptor implements ConsumerInterceptor<Object, Object> {
    static final String RECORDER = "kafkalab.recorder";

    private volatile @Nullable Recorder recorder;

    @Override
    public void configure(Map<String, ?> config) {
        recorder = (Recorder) config.get(RECORDER);
    }

    @Override
    public ConsumerRecords<Object, Object> onConsume(ConsumerRecords<Object, Object> records) {
        return records;
    }

    @Override
    public void onCommit(Map<TopicPartition, OffsetAndMetadata> offsets) {
        if (recorder != null) {
            recorder.committed(offsets);
        }
    }

    @Override
    public void close() {}
}
