package kafkalab.pool.internal.polling;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;
import kafkalab.pool.internal.clients.CappedValues;
import kafkalab.pool.internal.clients.ClientMetric;
import kafkalab.pool.internal.clients.Clients;
import kafkalab.pool.internal.clients.TopicIds;
import kafkalab.pool.internal.offsets.PartitionProgress;
import kafkalab.pool.internal.offsets.PartitionProgress.Slot;
import kafkalab.pool.internal.polling.OwnedPartition.Flow;
import kafkalab.pool.internal.scheduling.KeyScheduler;
import kafkalab.pool.internal.scheduling.Task;
import kafkalab.pool.internal.workers.Decoder;
import kafkalab.pool.internal.workers.LogLimit;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.StaleMemberEpochException;
import org.apache.kafka.common.errors.UnknownMemberIdException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The life of one consumer: subscribe, poll, hand over, commit, close. All of it runs on the poll thread. Nothing calls
 * {@code wakeup()}: polls are short instead, so no commit or rebalance callback is ever cut off.
 */
public final class PollLoop<K, V> implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(PollLoop.class);

    /** A poll returns as soon as records arrive. These only bound how late all else is noticed. */
    private static final Duration POLL = Duration.ofMillis(50);

    private static final Duration SHORT_POLL = Duration.ofMillis(5);
    private static final Duration WAIT_FOR_ROOM = Duration.ofMillis(20);
    private static final Duration LEAVE_GROUP = Duration.ofSeconds(5);
    private static final Duration LEAVE_SILENT_GROUP = Duration.ofSeconds(1);

    private final Consumer<byte[], byte[]> consumer;
    private final CappedValues values;
    private final TopicIds topicIds;
    private final KeyScheduler<K, V> scheduler;
    private final Decoder<K, V> decoder;
    private final PoolMonitor monitor;
    private final LongSupplier clock;
    private final int maxPollRecords;
    private final OwnedPartitions partitions;
    private final BackPressure backPressure;
    private final Committer committer;
    private final Lease lease;
    private final Handover handover;
    private final LogLimit wasteLog = new LogLimit(log, 1);
    private final Interval commits;
    private final Interval snapshots;
    private final Interval topicChecks;

    /** Rarer than snapshots, because under KIP-848 each look is a round trip to the consumer's own thread. */
    private final Interval endOffsets;

    private Set<TopicPartition> justPolled = Set.of();
    private boolean commitIsDue;
    private boolean clusterIsSilent;

    public PollLoop(
            Clients clients,
            PoolSettings settings,
            KeyScheduler<K, V> scheduler,
            Decoder<K, V> decoder,
            PoolMonitor monitor,
            LongSupplier clock) {
        this.consumer = clients.consumers()
                .apply(settings.overridesFor(clients.topicIds().partitions()));
        this.values = clients.values();
        this.topicIds = clients.topicIds();
        this.scheduler = scheduler;
        this.decoder = decoder;
        this.monitor = monitor;
        this.clock = clock;
        maxPollRecords = settings.maxPollRecords(topicIds.partitions());
        partitions = new OwnedPartitions(consumer, settings);
        backPressure = new BackPressure(partitions.all(), settings.limits(), settings.workers(), scheduler::inOutage);
        committer = new Committer(consumer, topicIds);
        lease = new Lease(ClientMetric.heartbeatAnswers(consumer), settings.client(), clock);
        handover = new Handover(partitions, backPressure, committer, topicIds, lease, scheduler, settings);
        commits = new Interval(settings.commitInterval(), clock);
        snapshots = new Interval(Duration.ofMillis(100), clock);
        topicChecks = new Interval(Duration.ofMillis(500), clock);
        endOffsets = new Interval(Duration.ofSeconds(1), clock);
        consumer.subscribe(settings.topics(), handover);
    }

    /** Returns once the pool has been stopped, and what was running is finished and committed or out of time. */
    public void run() {
        while (!scheduler.stopped()) {
            turn();
        }
        // Polling on keeps the member in its group, and lets a rebalance that blocks the last commit end.
        while (handover.drainTimeLeft().toNanos() > 0 && !isDrained()) {
            turn();
        }
    }

    /** One turn of the poll loop. */
    public void turn() {
        boolean waitedInVain = waitForRoom();
        boolean anyFull = partitions.holdBack(backPressure.fullness(scheduler.stopped()));
        Duration timeout = waitedInVain ? Duration.ZERO : anyFull || topicIds.isAsking() ? SHORT_POLL : POLL;
        ConsumerRecords<byte[], byte[]> records = poll(timeout);
        scheduler.leaseUntil(lease.polled());
        dispatch(records);
        collectFinished();
        checkTopicsAndCommit();
        if (snapshots.isDue()) {
            partitions.readEnds(endOffsets.isDue());
            monitor.publish(partitions.all(), handover.isMember());
        }
    }

    private ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
        values.allow(backPressure.bytesForOnePoll());
        try {
            ConsumerRecords<byte[], byte[]> records = consumer.poll(timeout);
            // An empty poll proves nothing: under KIP-848 it may not have looked.
            if (!records.isEmpty() && records.count() < maxPollRecords) {
                partitions.bufferWasEmptied();
            }
            return records;
        } catch (UnknownMemberIdException | StaleMemberEpochException fenced) {
            // Under KIP-848, if the member is evicted while it looks up where a new partition starts.
            log.info("The member is no longer in its group, and polls on to rejoin", fenced);
            return ConsumerRecords.empty();
        }
    }

    /** When only the workers can change anything, waits for them rather than for the broker. */
    private boolean waitForRoom() {
        long nanos = WAIT_FOR_ROOM.toNanos();
        while (nanos > 0 && backPressure.onlyFullOnesHaveRecords(justPolled, scheduler.stopped())) {
            int worthWakingFor = Math.min(backPressure.unfinished() / 4 + 1, 500);
            nanos = scheduler.awaitFinished(worthWakingFor, nanos);
            collectFinished();
        }
        return nanos <= 0;
    }

    private void dispatch(ConsumerRecords<byte[], byte[]> records) {
        justPolled = records.partitions();
        boolean idsAreKnown = justPolled.isEmpty() || topicIds.coverAll(justPolled) || topicIds.askAndWait();
        List<Task<K, V>> tasks = new ArrayList<>(records.count());
        // A partition that passed only transaction markers and aborted records has a next offset, and no records.
        Set<TopicPartition> moved = new HashSet<>(justPolled);
        moved.addAll(records.nextOffsets().keySet());
        for (TopicPartition id : moved) {
            OwnedPartition partition = partitions.get(id); // Null if it was lost during this poll.
            if (partition != null && partition.flow != Flow.PARKED) {
                tasks.addAll(take(partition, records, idsAreKnown && partition.isConfirmedBy(topicIds)));
            }
        }
        if (!tasks.isEmpty()) {
            scheduler.submit(tasks);
        }
    }

    /** Takes what fits in memory and is known to be of the partition's log. The rest is fetched again. */
    private List<Task<K, V>> take(OwnedPartition partition, ConsumerRecords<byte[], byte[]> poll, boolean isItsLog) {
        List<ConsumerRecord<byte[], byte[]>> records = poll.records(partition.id);
        int taken = isItsLog ? values.countWhole(records) : 0;
        List<Task<K, V>> tasks = decoder.tasksFor(
                partition.ownership,
                partition.progress,
                taken == records.size() ? records : records.subList(0, taken),
                clock.getAsLong());
        OffsetAndMetadata next = poll.nextOffsets().get(partition.id);
        if (taken < records.size()) {
            partitions.rewind(partition, records.get(taken));
            if (isItsLog && taken > 0 && taken < records.size() / 4) {
                wasteLog.warn(
                        "A poll unpacked {} records of {}, and only {} fitted maxBufferedBytes. The rest is fetched again, which is slow: lower max.poll.records.",
                        records.size(),
                        partition.id,
                        taken);
            }
        } else if (next != null) {
            partition.progress.moveTo(next.offset(), next.leaderEpoch().orElse(PartitionProgress.NO_EPOCH));
        }
        return tasks;
    }

    private void collectFinished() {
        scheduler.collect().forEach(Slot::finish);
    }

    /** A commit waits for fresh topic ids, but the loop does not: it takes the answer up in a later turn. */
    private void checkTopicsAndCommit() {
        commitIsDue |= commits.isDue() && committer.hasNews(partitions.all());
        if ((commitIsDue && scheduler.holdsLease()) || (topicChecks.isDue() && topicIds.areInDoubt())) {
            topicIds.ask();
        }
        if (topicIds.takeAnswer() && commitIsDue && scheduler.holdsLease()) {
            committer.commitAsync(partitions.all());
            commitIsDue = false;
        }
        handover.drop(partitions.followNewLogs(topicIds));
    }

    /** Whether nothing is running, and more polls would not help the last commit. */
    private boolean isDrained() {
        if (!scheduler.isIdle()) {
            return false;
        }
        collectFinished();
        Committer.Result result = committer.commitSync(partitions.all());
        clusterIsSilent = result == Committer.Result.NO_ANSWER;
        return result != Committer.Result.REFUSED;
    }

    /** Whether this consumer has ever been given an assignment. */
    public boolean hasJoined() {
        return handover.hasJoined();
    }

    /** Gives up every partition, with a last commit. */
    public void release() {
        if (clusterIsSilent) {
            log.warn("The cluster does not answer, so the work since the last commit will run again");
            abandon();
        } else {
            handover.release(partitions.ids());
        }
    }

    /** Gives up every partition, with no commit. */
    public void abandon() {
        handover.drop(partitions.remove(partitions.ids()));
    }

    /** Leaves the group. */
    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(clusterIsSilent ? LEAVE_SILENT_GROUP : LEAVE_GROUP));
    }
}
