package kafkalab.pool;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps track of where each log ends, and publishes snapshots. The poll thread writes; any thread reads. */
final class PoolMonitor {
    private static final Logger log = LoggerFactory.getLogger(PoolMonitor.class);

    private final Consumer<?, ?> consumer;
    private final Collection<OwnedPartition> partitions;
    private final KeyScheduler<?, ?> scheduler;
    private final Every snapshots;

    /** Rarer, because under KIP-848 each look is a round trip to the consumer's own thread. */
    private final Every endOffsets;

    private volatile PoolSnapshot latest = new PoolSnapshot(0, 0, 0, Map.of());

    PoolMonitor(
            Consumer<?, ?> consumer, Collection<OwnedPartition> partitions, KeyScheduler<?, ?> scheduler, long now) {
        this.consumer = consumer;
        this.partitions = partitions;
        this.scheduler = scheduler;
        this.snapshots = new Every(Duration.ofMillis(100), now);
        this.endOffsets = new Every(Duration.ofSeconds(1), now);
    }

    PoolSnapshot latest() {
        return latest;
    }

    /** Call only when every polled record is entered in its partition's progress. */
    void refreshIfDue(long now) {
        if (!snapshots.isDue(now)) {
            return;
        }
        boolean endsAreDue = endOffsets.isDue(now);
        for (OwnedPartition partition : partitions) {
            boolean moved = partition.progress.position() != partition.positionWhenEndWasRead;
            if (partition.endOffset.isEmpty() || (endsAreDue && moved)) {
                consumer.currentLag(partition.id).ifPresent(lag -> noteEnd(partition, lag));
            }
        }
        publish(now);
    }

    private void noteEnd(OwnedPartition partition, long offsetsToFetch) {
        try {
            long position = consumer.position(partition.id, Duration.ZERO);
            // Gives a partition that has had no records a commit too. With auto.offset.reset=latest, its next
            // owner would otherwise skip whatever arrives during the handover.
            partition.progress.moveTo(position, PartitionProgress.NO_EPOCH);
            partition.positionWhenEndWasRead = position;
            partition.endOffset = OptionalLong.of(position + offsetsToFetch);
        } catch (TimeoutException e) {
            log.debug("The position in {} is being checked with a new leader", partition.id, e);
        }
    }

    void publish(long now) {
        Map<TopicPartition, PoolSnapshot.Partition> views = new HashMap<>();
        partitions.forEach(partition -> views.put(partition.id, viewOf(partition, now)));
        KeyScheduler.Counts counts = scheduler.counts();
        latest = new PoolSnapshot(counts.running(), counts.retrying(), counts.finished(), views);
    }

    private static PoolSnapshot.Partition viewOf(OwnedPartition partition, long now) {
        PartitionProgress progress = partition.progress;
        OptionalLong lag = partition.endOffset.isEmpty()
                ? OptionalLong.empty()
                : OptionalLong.of(
                        Math.max(partition.endOffset.getAsLong(), progress.position()) - progress.commitPoint());
        return new PoolSnapshot.Partition(
                progress.unfinished(), progress.unfinishedBytes(), partition.paused, lag, progress.oldest(now));
    }
}
