package kafkalab.subscribe;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/**
 * Commits a partition's finished records before it moves to another member. Kafka calls it from inside poll and close,
 * on the consumer's own thread, so it needs no lock.
 *
 * <p>A plain {@code commitSync()} here would commit all that poll has returned. When a handler throws in mid-batch and
 * the consumer is closed, that would lose the rest of the batch.
 */
public final class CommitFinishedOnRevoke implements ConsumerRebalanceListener {
    private final Consumer<?, ?> consumer;
    private final Map<TopicPartition, OffsetAndMetadata> finished = new HashMap<>();

    public CommitFinishedOnRevoke(Consumer<?, ?> consumer) {
        this.consumer = consumer;
    }

    /** Call it after each record's work, in the order in which poll returned them. */
    public void finished(ConsumerRecord<?, ?> record) {
        finished.put(
                new TopicPartition(record.topic(), record.partition()),
                new OffsetAndMetadata(record.offset() + 1, record.leaderEpoch(), ""));
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        Map<TopicPartition, OffsetAndMetadata> leaving = new HashMap<>(finished);
        leaving.keySet().retainAll(partitions);
        finished.keySet().removeAll(partitions); // Committed again later, they would rewind the next owner.
        consumer.commitSync(leaving); // The next owner cannot start until this method returns.
    }

    /** Too late to commit: they may have a new owner. By default this method calls onPartitionsRevoked. */
    @Override
    public void onPartitionsLost(Collection<TopicPartition> partitions) {
        finished.keySet().removeAll(partitions);
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {}
}
