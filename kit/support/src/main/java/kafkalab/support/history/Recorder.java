package kafkalab.support.history;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import kafkalab.support.history.Event.Kind;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/**
 * Writes what one member does into a history. It is a rebalance listener, so it can be passed to {@code subscribe}. A
 * listener that commits on revoke calls this one last: a commit after a revoke counts against the member.
 */
public final class Recorder implements ConsumerRebalanceListener {
    private final History history;
    private final String member;

    Recorder(History history, String member) {
        this.history = history;
        this.member = member;
    }

    public String name() {
        return member;
    }

    public void started(ConsumerRecord<?, ?> record) {
        record(Kind.STARTED, record);
    }

    public void finished(ConsumerRecord<?, ?> record) {
        record(Kind.FINISHED, record);
    }

    public void failed(ConsumerRecord<?, ?> record) {
        record(Kind.FAILED, record);
    }

    /** Records work that takes no time. */
    public void processed(ConsumerRecord<?, ?> record) {
        process(record, () -> {});
    }

    /** Runs the work, and records that it started and then finished or failed. */
    public void process(ConsumerRecord<?, ?> record, Runnable work) {
        started(record);
        try {
            work.run();
        } catch (RuntimeException | Error e) {
            failed(record);
            throw e;
        }
        finished(record);
    }

    public void committed(Map<TopicPartition, OffsetAndMetadata> offsets) {
        offsets.forEach((partition, next) -> history.record(Kind.COMMITTED, member, partition, next.offset(), null));
    }

    /** Consumer settings that record every commit that the broker accepts, automatic ones too. */
    public Map<String, Object> commitRecording() {
        return Map.of(
                ConsumerConfig.INTERCEPTOR_CLASSES_CONFIG,
                List.of(CommitInterceptor.class.getName()),
                CommitInterceptor.RECORDER,
                this);
    }

    public void crashed() {
        history.record(Kind.CRASHED, member, Event.NO_PARTITION, Event.NO_OFFSET, null);
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        record(Kind.ASSIGNED, partitions);
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        record(Kind.REVOKED, partitions);
    }

    @Override
    public void onPartitionsLost(Collection<TopicPartition> partitions) {
        record(Kind.EVICTED, partitions);
    }

    private void record(Kind kind, Collection<TopicPartition> partitions) {
        partitions.forEach(partition -> history.record(kind, member, partition, Event.NO_OFFSET, null));
    }

    private void record(Kind kind, ConsumerRecord<?, ?> record) {
        TopicPartition partition = new TopicPartition(record.topic(), record.partition());
        history.record(kind, member, partition, record.offset(), record.key());
    }
}
