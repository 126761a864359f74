package kafkalab.pool.internal.polling;

import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import kafkalab.pool.internal.clients.TopicIds;
import kafkalab.pool.internal.offsets.CommitMetadata;
import kafkalab.pool.internal.offsets.LogId;
import kafkalab.pool.internal.offsets.PartitionProgress.Slot;
import kafkalab.pool.internal.scheduling.KeyScheduler;
import kafkalab.pool.internal.scheduling.Ownership;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes partitions on and gives them up. The consumer calls it on the poll thread, from inside {@code poll} and
 * {@code close}. The user's listener hears of each change once the pool has done its part.
 */
final class Handover implements ConsumerRebalanceListener {
    private static final Logger log = LoggerFactory.getLogger(Handover.class);

    /** While some partitions drain, the others work on, and their lease must be kept. */
    private static final Duration BETWEEN_RENEWALS = Duration.ofMillis(100);

    private final OwnedPartitions partitions;
    private final BackPressure backPressure;
    private final Committer committer;
    private final TopicIds topicIds;
    private final Lease lease;
    private final KeyScheduler<?, ?> scheduler;
    private final PoolSettings settings;
    private boolean isMember;
    private boolean hasJoined;

    Handover(
            OwnedPartitions partitions,
            BackPressure backPressure,
            Committer committer,
            TopicIds topicIds,
            Lease lease,
            KeyScheduler<?, ?> scheduler,
            PoolSettings settings) {
        this.partitions = partitions;
        this.backPressure = backPressure;
        this.committer = committer;
        this.topicIds = topicIds;
        this.lease = lease;
        this.scheduler = scheduler;
        this.settings = settings;
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> assigned) {
        isMember = true;
        hasJoined = true;
        scheduler.leaseUntil(lease.assigned());
        if (!assigned.isEmpty()) {
            // The ids first. The other way round, an old topic's commit could be taken for the new one's.
            topicIds.askAndWait();
            Map<TopicPartition, OffsetAndMetadata> commits = committer.committed(assigned);
            assigned.forEach(
                    id -> partitions.add(new OwnedPartition(id, topicIdOf(id, commits.get(id)), commits.get(id))));
            partitions.holdBack(backPressure.fullness(scheduler.stopped())); // This very poll could fetch from them.
        }
        settings.listener().ifPresent(listener -> listener.onPartitionsAssigned(assigned));
    }

    /**
     * A commit for an earlier topic of this name leaves the partition with that topic's id, so that it is found
     * replaced. One from another cluster was brought here on purpose, with a mirror of the topic.
     */
    private @Nullable Uuid topicIdOf(TopicPartition id, @Nullable OffsetAndMetadata commit) {
        return Optional.ofNullable(commit)
                .flatMap(CommitMetadata::logOf)
                .filter(logId -> logId.cluster() == topicIds.cluster())
                .map(LogId::topic)
                .orElse(topicIds.idOf(id.topic()));
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> revoked) {
        release(revoked);
        settings.listener().ifPresent(listener -> listener.onPartitionsRevoked(revoked));
    }

    /**
     * Another member may own these already. Waiting gains nothing, and a commit could rewind that member.
     *
     * <p>A member loses all its partitions at once. Under KIP-848 the consumer's own thread makes the list, and misses
     * any that the poll thread was about to add.
     */
    @Override
    public void onPartitionsLost(Collection<TopicPartition> listed) {
        isMember = false;
        Set<TopicPartition> lost = new HashSet<>(listed);
        lost.addAll(partitions.ids());
        drop(partitions.remove(lost));
        settings.listener().ifPresent(listener -> listener.onPartitionsLost(lost));
    }

    /** Starts no more of these partitions' records, waits for those that are running, and commits. */
    void release(Collection<TopicPartition> ids) {
        List<OwnedPartition> leaving = partitions.remove(ids);
        int stillRunning = drain(leaving);
        if (stillRunning > 0) {
            log.warn("{} records of {} outlasted the drainTimeout, and will run again", stillRunning, ids);
        }
        scheduler.collect().forEach(Slot::finish);
        if (committer.commitSync(leaving) != Committer.Result.TAKEN) {
            log.warn("The last commit for {} failed, so the work since the one before will run again", ids);
        }
    }

    /** Starts no more of these partitions' records, and that is all. */
    void drop(List<OwnedPartition> gone) {
        if (!gone.isEmpty()) {
            scheduler.withdraw(ownershipsOf(gone));
        }
    }

    /** Returns how many records are still running at the drain timeout. */
    private int drain(List<OwnedPartition> leaving) {
        drop(leaving);
        long deadline = System.nanoTime() + drainTimeLeft().toNanos();
        while (true) {
            long nanos = Math.min(deadline - System.nanoTime(), BETWEEN_RENEWALS.toNanos());
            int running = scheduler.awaitNoneRunning(ownershipsOf(leaving), nanos);
            if (running == 0 || nanos <= 0) {
                return running;
            }
            scheduler.leaseUntil(lease.waited());
        }
    }

    /** A rebalance during a close shares the deadline of the close. */
    Duration drainTimeLeft() {
        return settings.drainTimeout().minus(scheduler.timeSinceStop());
    }

    /** Whether the group has given this member an assignment, if only an empty one, and not evicted it since. */
    boolean isMember() {
        return isMember;
    }

    boolean hasJoined() {
        return hasJoined;
    }

    private static List<Ownership> ownershipsOf(List<OwnedPartition> partitions) {
        return partitions.stream().map(partition -> partition.ownership).toList();
    }
}
