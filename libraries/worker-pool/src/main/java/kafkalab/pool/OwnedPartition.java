package kafkalab.pool;

import java.util.OptionalLong;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * All that the poll thread knows about a partition. It is dropped when the partition goes, so nothing stale survives
 * a rebalance: the consumer forgets a pause then, and so does this.
 */
final class OwnedPartition {
    final TopicPartition id;
    final Ownership ownership;
    final PartitionProgress progress;

    /** The last commit that the broker is known to have. */
    @Nullable
    OffsetAndMetadata acknowledged;

    OptionalLong endOffset = OptionalLong.empty();
    long positionWhenEndWasRead;
    boolean paused;

    OwnedPartition(TopicPartition id, @Nullable OffsetAndMetadata committed) {
        this.id = id;
        this.ownership = new Ownership(id);
        this.progress = new PartitionProgress(committed);
        this.acknowledged = committed;
    }

    boolean caughtUp() {
        return endOffset.isPresent() && progress.position() >= endOffset.getAsLong();
    }
}
