package kafkalab.pool;

import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes partitions on and gives them up. The consumer calls it on the poll thread, from inside {@code poll} and
 * {@code close}. The user's listener hears of each change once the pool has done its part.
 */
final class Handover implements ConsumerRebalanceListener {
    private static final Logger log = LoggerFactory.getLogger(Handover.class);

    private final Map<TopicPartition, OwnedPartition> owned;
    private final KeyScheduler<?, ?> scheduler;
    private final Committer committer;
    private final BackPressure backPressure;
    private final PoolSettings settings;

    Handover(
            Map<TopicPartition, OwnedPartition> owned,
            KeyScheduler<?, ?> scheduler,
            Committer committer,
            BackPressure backPressure,
            PoolSettings settings) {
        this.owned = owned;
        this.scheduler = scheduler;
        this.committer = committer;
        this.backPressure = backPressure;
        this.settings = settings;
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        Map<TopicPartition, OffsetAndMetadata> committed = committer.committed(partitions);
        partitions.forEach(id -> owned.putIfAbsent(id, new OwnedPartition(id, committed.get(id))));
        backPressure.apply(scheduler.stopped()); // This very poll could fetch from them.
        settings.listener().ifPresent(listener -> listener.onPartitionsAssigned(partitions));
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        release(partitions);
        settings.listener().ifPresent(listener -> listener.onPartitionsRevoked(partitions));
    }

    /**
     * Another member may own these already. Waiting gains nothing, and a commit could rewind that member.
     *
     * <p>A member loses all its partitions at once. Under KIP-848 the consumer's own thread makes the list, and misses
     * any that the poll thread was about to add.
     */
    @Override
    public void onPartitionsLost(Collection<TopicPartition> partitions) {
        Set<TopicPartition> lost = new HashSet<>(partitions);
        lost.addAll(owned.keySet());
        withdraw(remove(lost), Duration.ZERO);
        settings.listener().ifPresent(listener -> listener.onPartitionsLost(lost));
    }

    /** Starts no more of these partitions' records, waits for those that are running, and commits. */
    void release(Collection<TopicPartition> partitions) {
        List<OwnedPartition> leaving = remove(partitions);
        int stillRunning = withdraw(leaving, drainTimeLeft());
        if (stillRunning > 0) {
            log.warn("{} records of {} outlasted the drainTimeout, and will run again", stillRunning, partitions);
        }
        scheduler.collect().forEach(PartitionProgress.Slot::finish);
        if (!committer.commitSync(leaving)) {
            log.warn("The last commit for {} failed, so the work since the one before will run again", partitions);
        }
    }

    /** A rebalance during a close shares the deadline of the close. */
    Duration drainTimeLeft() {
        return settings.drainTimeout().minus(scheduler.timeSinceStop());
    }

    private List<OwnedPartition> remove(Collection<TopicPartition> partitions) {
        return partitions.stream().map(owned::remove).filter(Objects::nonNull).toList();
    }

    private int withdraw(List<OwnedPartition> partitions, Duration patience) {
        return scheduler.withdraw(
                partitions.stream().map(partition -> partition.ownership).toList(), patience);
    }
}
