package kafkalab.pool.internal.polling;

import java.util.OptionalLong;
import kafkalab.pool.internal.clients.TopicIds;
import kafkalab.pool.internal.offsets.PartitionProgress;
import kafkalab.pool.internal.scheduling.Ownership;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/**
 * All that the poll thread knows about a partition. It is dropped when the partition goes or its log is replaced, so
 * nothing stale survives either.
 */
final class OwnedPartition {
    /** What the consumer has been told to do with a partition. */
    enum Flow {
        FETCHING,
        PAUSED,
        /** Full too, but moved to the end of its log for a moment, so that the consumer drops what it has fetched. */
        PARKED
    }

    final TopicPartition id;
    final Ownership ownership;
    final PartitionProgress progress;

    /** The log that the offsets belong to. Null until the cluster has said. */
    @Nullable
    Uuid topicId;

    /** The last commit that the broker is known to have. */
    @Nullable
    OffsetAndMetadata acknowledged;

    OptionalLong endOffset = OptionalLong.empty();
    long positionWhenEndWasRead;
    Flow flow = Flow.FETCHING;

    /** The consumer's total of bytes received, when it last held none for this partition. */
    long receivedWhenEmpty;

    OwnedPartition(TopicPartition id, @Nullable Uuid topicId, @Nullable OffsetAndMetadata committed) {
        this.id = id;
        this.topicId = topicId;
        this.ownership = new Ownership(id);
        this.progress = new PartitionProgress(committed);
        this.acknowledged = committed;
    }

    boolean caughtUp() {
        return endOffset.isPresent() && progress.position() >= endOffset.getAsLong();
    }

    /** Whether the topic's name stood for this partition's log at the cluster's last answer. */
    boolean isConfirmedBy(TopicIds ids) {
        return topicId != null && topicId.equals(ids.idOf(id.topic()));
    }
}
