package kafkalab.pool.internal.polling;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.LongSupplier;
import kafkalab.pool.PoolSnapshot;
import kafkalab.pool.PoolState;
import kafkalab.pool.PoolState.Status;
import kafkalab.pool.internal.clients.TopicIds;
import kafkalab.pool.internal.offsets.PartitionProgress;
import kafkalab.pool.internal.polling.OwnedPartition.Flow;
import kafkalab.pool.internal.scheduling.KeyScheduler;
import kafkalab.pool.internal.workers.LogLimit;
import kafkalab.pool.internal.workers.Recovery;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Says how the pool is, and changes nothing. The poll thread publishes; any thread reads. */
public final class PoolMonitor {
    private static final Logger log = LoggerFactory.getLogger(PoolMonitor.class);
    private static final PoolState RUNNING = new PoolState(Status.RUNNING, "It is in its group.");
    private static final PoolState CUT_OFF = new PoolState(
            Status.CUT_OFF,
            "It has not heard from its group's coordinator, and starts no record until it has. The network may be down,"
                    + " or a deserializer or listener may be blocking the poll thread.");

    private final KeyScheduler<?, ?> scheduler;
    private final Recovery<?, ?> recovery;
    private final TopicIds topicIds;
    private final PoolSettings settings;
    private final LongSupplier clock;
    private final Stalls stalls;
    private final Interval reminders;
    private final LogLimit stateLog = new LogLimit(log, 10);

    private volatile PoolSnapshot snapshot = new PoolSnapshot(0, 0, 0, 0, 0, Map.of());
    private volatile PoolState state = new PoolState(Status.CONNECTING, "It has only just started.");
    private boolean hasWarned;

    public PoolMonitor(
            KeyScheduler<?, ?> scheduler,
            Recovery<?, ?> recovery,
            TopicIds topicIds,
            PoolSettings settings,
            LongSupplier clock) {
        this.scheduler = scheduler;
        this.recovery = recovery;
        this.topicIds = topicIds;
        this.settings = settings;
        this.clock = clock;
        this.stalls = new Stalls(settings.workers());
        this.reminders = new Interval(Duration.ofMinutes(1), clock);
    }

    public PoolSnapshot snapshot() {
        return snapshot;
    }

    /** The lease is read now, since a poll thread that stands still publishes nothing. */
    public PoolState state() {
        PoolState last = state;
        return last.status() == Status.RUNNING && !scheduler.holdsLease() ? CUT_OFF : last;
    }

    /** For what the pool waits for before it polls. */
    public void connecting(String reason) {
        change(new PoolState(Status.CONNECTING, reason));
    }

    /** For a pool that owns nothing any more. */
    public void publishLast() {
        snapshot = snapshotOf(List.of(), scheduler.counts());
    }

    void publish(Collection<OwnedPartition> partitions, boolean isMember) {
        KeyScheduler.Counts counts = scheduler.counts();
        PoolSnapshot now = snapshotOf(partitions, counts);
        change(diagnose(isMember, now, stalls.in(now, clock.getAsLong())));
        snapshot = now;
    }

    /** The first that applies, since it is often the cause of the rest. */
    private PoolState diagnose(boolean isMember, PoolSnapshot now, Optional<String> stall) {
        Optional<String> noAnswer =
                topicIds.problem().map(cause -> noAnswerFrom(settings.client().address(), cause));
        List<TopicPartition> leaderless = topicIds.leaderless().stream()
                .filter(now.partitions()::containsKey)
                .toList();
        if (isMember && !scheduler.holdsLease()) {
            return CUT_OFF;
        } else if (noAnswer.isPresent()) {
            return new PoolState(isMember ? Status.CUT_OFF : Status.CONNECTING, noAnswer.get());
        } else if (!leaderless.isEmpty()) {
            return new PoolState(Status.CUT_OFF, "These partitions have no leader: " + leaderless);
        } else if (scheduler.inOutage()) {
            return new PoolState(
                    Status.OUTAGE,
                    "Records fail, and none succeeds. If they are bad and nothing is down, say so in onFailure. The last: "
                            + recovery.lastFailure());
        } else if (stall.isPresent()) {
            return new PoolState(Status.STALLED, stall.get());
        } else if (!topicIds.missing().isEmpty()) {
            return new PoolState(Status.TOPIC_MISSING, "These topics do not exist: " + topicIds.missing());
        }
        return isMember
                ? RUNNING
                : new PoolState(
                        Status.CONNECTING,
                        "It is joining " + settings.client().groupId() + " at "
                                + settings.client().address() + ".");
    }

    public static String noAnswerFrom(String address, Throwable cause) {
        return "The cluster at " + address + " has not answered: " + cause;
    }

    /** Warns when trouble begins and each minute while it lasts, and says when it is over. */
    private void change(PoolState next) {
        boolean changed = next.status() != state.status();
        state = next;
        if (next.status() == Status.RUNNING) {
            if (hasWarned) {
                stateLog.warn("{} is running again", settings.name());
            }
            hasWarned = false;
        } else if (reminders.isDue() || (changed && next.status() != Status.CONNECTING)) {
            stateLog.warn("{} is {}", settings.name(), next);
            reminders.restart();
            hasWarned = true;
        }
    }

    private PoolSnapshot snapshotOf(Collection<OwnedPartition> partitions, KeyScheduler.Counts counts) {
        long now = clock.getAsLong();
        Map<TopicPartition, PoolSnapshot.Partition> views = new HashMap<>();
        partitions.forEach(partition -> views.put(partition.id, viewOf(partition, now)));
        return new PoolSnapshot(
                counts.running(),
                counts.retrying(),
                counts.finished(),
                recovery.failures(),
                recovery.deadLetters(),
                views);
    }

    private static PoolSnapshot.Partition viewOf(OwnedPartition partition, long now) {
        PartitionProgress progress = partition.progress;
        OptionalLong lag = partition.endOffset.isEmpty()
                ? OptionalLong.empty()
                : OptionalLong.of(
                        Math.max(partition.endOffset.getAsLong(), progress.position()) - progress.commitPoint());
        boolean paused = partition.flow != Flow.FETCHING;
        return new PoolSnapshot.Partition(
                progress.unfinished(), progress.unfinishedBytes(), paused, lag, progress.oldest(now));
    }
}
