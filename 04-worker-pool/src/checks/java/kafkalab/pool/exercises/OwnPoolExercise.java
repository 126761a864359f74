package kafkalab.pool.exercises;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import java.util.stream.Stream;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.SampleData;
import kafkalab.support.exercise.Answer;
import kafkalab.support.exercise.Exercise;
import kafkalab.support.exercise.Feedback;
import kafkalab.support.history.Event;
import kafkalab.support.history.History;
import kafkalab.support.history.Problem;
import kafkalab.support.history.Verdict;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@Exercise(starter = OwnPool.class)
public class OwnPoolExercise {
    private static final int RECORDS = 40;
    private static final int KEYS = 20;
    private static final long STUCK = 7;
    /** A loop's variables may still refer to this many records. */
    private static final int LAST_BATCHES = 100;

    private String topic;
    private int partitions;
    private String group;
    private History history;
    private volatile boolean released;

    /** A poll loop with workers. */
    public interface Pool {
        void run(Job job) throws Exception;
    }

    /** What a pool is given. */
    public interface Job {
        Consumer<String, String> consumer();

        String topic();

        /** Eight threads, with a queue that has no bound. */
        Executor workers();

        /** The work. Call it on a worker. */
        void handle(ConsumerRecord<String, String> record);

        boolean stopping();
    }

    @Test
    @Order(1)
    void everyRecordRunsInKeyOrderAndIsCommitted(Answer<Pool> answer, Lab lab) {
        fill(lab, 2, 6, RECORDS);
        try (WatchedPool a = join("A", answer, lab, GroupMode.CLASSIC_EAGER, record -> false)) {
            finishAll(lab, RECORDS, a);
        }
    }

    @Test
    @Order(2)
    void aStuckRecordHoldsOnlyItsKeyAndTheCommit(Answer<Pool> answer, Lab lab) {
        fill(lab, 1, KEYS, RECORDS);
        try (WatchedPool a = join("A", answer, lab, GroupMode.CLASSIC_EAGER, record -> isStuck(record) && !released)) {
            awaitStandstill(a);
            released = true;
            finishAll(lab, RECORDS, a);
        }
    }

    @Test
    @Order(3)
    void aCrashLosesNothing(Answer<Pool> answer, Lab lab) {
        fill(lab, 1, KEYS, RECORDS);
        try (WatchedPool a = join("A", answer, lab, GroupMode.CLASSIC_EAGER, OwnPoolExercise::isStuck)) {
            awaitStandstill(a);
            a.crash();
        }
        judge(history.check().ignoring(Problem.Kind.UNPROCESSED));
        try (WatchedPool b = join("B", answer, lab, GroupMode.CLASSIC_EAGER, record -> false)) {
            finishAll(lab, RECORDS, b);
        }
    }

    @Test
    @Order(4)
    void aBacklogStaysOnTheBroker(Answer<Pool> answer, Lab lab) {
        fill(lab, 1, KEYS, 400);
        try (WatchedPool a = join("A", answer, lab, GroupMode.CLASSIC_EAGER, record -> !released)) {
            a.await("your pool to pause its partition", () -> a.polledWhilePaused() || a.polled() >= 300);
            Feedback.require(
                    a.polled() < 300, "No record has finished, but your pool has fetched %d of them.", a.polled());
            released = true;
            finishAll(lab, 400, a);
        }
    }

    @Test
    @Order(5)
    void recordsThatFinishBehindAStuckOneLeaveRoom(Answer<Pool> answer, Lab lab) {
        fill(lab, 1, 400, 400);
        try (WatchedPool a = join("A", answer, lab, GroupMode.CLASSIC_EAGER, record -> isStuck(record) && !released)) {
            a.await(
                    "the 399 records of other keys to finish while offset " + STUCK + " is stuck",
                    () -> history.finishedRecords() == 399
                            || (history.finishedRecords() == a.polled() - 1 && a.staysPaused()));
            Feedback.require(
                    history.finishedRecords() == 399,
                    "Your pool has fetched %d of 400 records, and only offset %d is unfinished, yet it stays paused.\n"
                            + "The stuck record holds up every other key.",
                    a.polled(),
                    STUCK);
            released = true;
            finishAll(lab, 400, a);
        }
    }

    @Test
    @Order(6)
    void anEagerRebalanceRepeatsNothing(Answer<Pool> answer, Lab lab) {
        rebalance(answer, lab, GroupMode.CLASSIC_EAGER);
    }

    @Test
    @Order(7)
    void aKip848RebalanceRepeatsNothing(Answer<Pool> answer, Lab lab) {
        rebalance(answer, lab, GroupMode.KIP_848);
    }

    @Test
    @Order(8)
    void anEvictedMemberCommitsNothingThatItLost(Answer<Pool> answer, Lab lab) {
        fill(lab, 1, KEYS, RECORDS);
        try (WatchedPool a = join("A", answer, lab, GroupMode.CLASSIC_EAGER, record -> isStuck(record) && !released)) {
            awaitStandstill(a);
            a.evict();
            released = true;
            a.rejoin();
            awaitCommit(a, RECORDS, "once the evicted member has its partition again");
            a.stop();
        }
        // Work that was handed out before an eviction may run beside the new owner's.
        judge(history.check().ignoring(Problem.Kind.DUPLICATED, Problem.Kind.OVERLAPPING, Problem.Kind.REORDERED));
    }

    @Test
    @Order(9)
    void aKeyThatIsDoneIsForgotten(Answer<Pool> answer, Lab lab) {
        fill(lab, 1, 400, 400);
        try (WatchedPool a = join("A", answer, lab, GroupMode.CLASSIC_EAGER, record -> false)) {
            awaitCommit(a, 400, "since no record is stuck");
            a.awaitPolls(3);
            long kept = a.keysInMemory();
            if (kept > LAST_BATCHES) {
                Deadline.pause(Duration.ofSeconds(1)); // The task allows a pool this long to tidy up.
                a.awaitPolls(3);
                kept = a.keysInMemory();
            }
            Feedback.require(
                    kept <= LAST_BATCHES,
                    "All 400 records are finished and committed, and your pool still holds %d of their keys.%n"
                            + "With a new key for each order, it would run out of memory.",
                    kept);
            finishAll(lab, 400, a);
        }
    }

    /** B joins while A is busy in both partitions. Then more records come, so that both have something to commit. */
    private void rebalance(Answer<Pool> answer, Lab lab, GroupMode mode) {
        fill(lab, 2, 6, RECORDS);
        try (WatchedPool a = join("A", answer, lab, mode, record -> !released)) {
            a.await("your pool to start records of both partitions", () -> a.busyPartitions() == 2);
            try (WatchedPool b = join("B", answer, lab, mode, record -> false)) {
                a.await("A to poll, and so to hear that B has joined", a::isWaitingInRevokeOrPastIt);
                released = true;
                a.await(
                        "A and B to share the partitions",
                        () -> b.isAlive() && lab.groups().isSettled(group, 2, 2));
                lab.send(SampleData.keyed(topic, 6, RECORDS), history);
                finishAll(lab, 2 * RECORDS, b, a);
            }
        }
        long replays = history.check().replays();
        Feedback.require(replays == 0, "B joined the group, nobody crashed, and %d records ran twice.", replays);
    }

    private void fill(Lab lab, int partitionCount, int keys, int records) {
        partitions = partitionCount;
        topic = lab.topic("orders", partitions);
        group = lab.group("own-pool");
        history = lab.history("own-pool");
        lab.send(SampleData.keyed(topic, keys, records), history);
    }

    private WatchedPool join(
            String name, Answer<Pool> answer, Lab lab, GroupMode mode, Predicate<ConsumerRecord<?, ?>> held) {
        Map<String, Object> config = lab.consumerSettings().group(group).toMap();
        config.putAll(mode.settings());
        config.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 50);
        return new WatchedPool(config, topic, history.member(name), held).start(answer.create());
    }

    private static boolean isStuck(ConsumerRecord<?, ?> record) {
        return record.offset() == STUCK;
    }

    private void awaitStandstill(WatchedPool member) {
        member.await(
                "the records of other keys to finish while offset " + STUCK + " is stuck",
                () -> history.finishedRecords() >= RECORDS - RECORDS / KEYS);
        awaitCommit(member, STUCK, "since every record below the stuck one is finished");
        judge(history.check().ignoring(Problem.Kind.UNPROCESSED));
    }

    private void awaitCommit(WatchedPool member, long offset, String why) {
        member.await(
                "a commit of " + offset + ", " + why,
                () -> history.events(Event.Kind.COMMITTED).stream().anyMatch(commit -> commit.offset() >= offset));
    }

    private void finishAll(Lab lab, int records, WatchedPool... members) {
        members[0].await(
                "all " + records + " records to finish",
                () -> Stream.of(members).allMatch(WatchedPool::isAlive) && history.finishedRecords() == records);
        Stream.of(members).forEach(WatchedPool::stop);
        judge(history.check());
        Map<TopicPartition, Long> ends = lab.topics().endOffsets(topic, partitions);
        Map<TopicPartition, Long> commits = lab.groups().committed(group);
        ends.forEach((partition, end) -> Feedback.require(
                end.equals(commits.get(partition)),
                "Partition %d is finished up to offset %d and its consumer is closed. The commit should be %d, and is %s.",
                partition.partition(),
                end - 1,
                end,
                commits.containsKey(partition) ? commits.get(partition) : "missing"));
    }

    private static void judge(Verdict verdict) {
        Feedback.require(
                verdict.offsets(Problem.Kind.LOST).isEmpty()
                        && verdict.offsets(Problem.Kind.COMMITTED_AHEAD).isEmpty(),
                "A commit passed an unfinished record:\n%s",
                verdict);
        Feedback.requireClean(verdict);
    }
}
