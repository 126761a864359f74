package kafkalab.pool.experiments.steps;

import static kafkalab.support.history.Event.Kind.COMMITTED;
import static kafkalab.support.history.Event.Kind.FAILED;
import static kafkalab.support.history.Event.Kind.FINISHED;
import static kafkalab.support.history.Event.Kind.STARTED;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import kafkalab.pool.experiments.RecordedGroup;
import kafkalab.pool.experiments.SlowRecord;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.console.Narrator;
import kafkalab.support.history.History;
import kafkalab.support.history.Problem;
import kafkalab.support.history.Verdict;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.TopicPartition;

/** Puts one step through two everyday faults: a record that fails once, and a record that is slow. */
public record SameFaults(Step step, GroupMode mode, int workers) implements Experiment<SameFaults.Result> {
    static final int RECORDS = 40;
    static final long FAILS_ONCE = 3;
    static final long SLOW = 10;
    private static final int KEYS = 20;
    private static final int BATCH = 16;

    @Override
    public String name() {
        return step.label();
    }

    @Override
    public String question() {
        return switch (step) {
            case AUTO_COMMIT -> "Offset 3 fails once and offset 10 is slow. What do auto-commit and an executor do?";
            case HIGHEST_OFFSET -> "Is it safe to commit the highest offset that a worker has finished?";
            case WAIT_FOR_BATCH -> "What does it cost to wait for each batch before the commit?";
            case PAUSE_PARTITION -> "What if the consumer pauses the partition and polls on, instead of waiting?";
            case POOL -> "What does the pool do with the same two faults?";
        };
    }

    @Override
    public Result run(Lab lab) throws Exception {
        RecordedGroup group = RecordedGroup.of(lab, mode, name(), 1);
        group.send(KEYS, RECORDS);
        SlowRecord slow = new SlowRecord(SLOW);
        AtomicBoolean hasFailed = new AtomicBoolean();
        Setup setup = group.setup("A", workers, Map.of(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, BATCH), record -> {
            Deadline.pause(Duration.ofMillis(40));
            slow.hold(record);
            if (record.offset() == FAILS_ONCE && !hasFailed.getAndSet(true)) {
                throw new IllegalStateException("The warehouse is busy");
            }
        });
        History whileSlow;
        try (AutoCloseable member = step.start(setup)) {
            slow.awaitStart();
            awaitStandstill(group, 1);
            whileSlow = group.history().snapshot();
            slow.release();
            awaitStandstill(group, 0);
        }
        return new Result(group.firstPartition(), whileSlow, group.history());
    }

    /**
     * Waits until this many records are running and nothing new happens, for longer than a commit or a retry takes.
     * The time is counted in round trips to the broker, so that a slow machine or cluster gets more of it.
     */
    private void awaitStandstill(RecordedGroup group, int running) {
        int enough = step == Step.PAUSE_PARTITION ? 60 : 25; // It commits every 500 ms, and the others every 50.
        Deadline deadline = Deadline.waitingFor("the consumer to stand still");
        Object before = List.of();
        for (int quiet = 0; quiet < enough && !isAllDone(group); deadline.check()) {
            Deadline.pause(Duration.ofMillis(10));
            int started = group.offsets("A", STARTED).size();
            int failed = group.offsets("A", FAILED).size();
            int finished = group.offsets("A", FINISHED).size();
            Object now = List.of(started, failed, finished, group.commit());
            quiet = started - failed - finished == running && now.equals(before) ? quiet + 1 : 0;
            before = now;
        }
    }

    private static boolean isAllDone(RecordedGroup group) {
        return group.history().finishedRecords() == RECORDS && group.commit().offset() == RECORDS;
    }

    /** The history while the slow record was running, and at the end. */
    public record Result(TopicPartition partition, History whileSlow, History atTheEnd) implements Observation {
        @Override
        public void narrate(Narrator out) {
            Verdict verdict = atTheEnd.check();
            out.line("While offset %d is still running (offset %d has the same key):", SLOW, SLOW + KEYS);
            out.offsets(whileSlow, partition);
            if (verdict.isClean()) {
                out.blank();
                out.workers(atTheEnd);
            }
            out.line("The last commits, in order: %s.", lastCommits());
            out.verdict(verdict);
            out.answer(
                    "%d lost, %d out of key order. %d of the other %d records finished while the slow one ran.",
                    verdict.offsets(Problem.Kind.LOST).size(),
                    verdict.offsets(Problem.Kind.REORDERED).size(),
                    whileSlow.finishedRecords(),
                    RECORDS - 1);
        }

        private String lastCommits() {
            List<String> commits = atTheEnd.events(COMMITTED).stream()
                    .map(commit -> Long.toString(commit.offset()))
                    .distinct()
                    .toList();
            return String.join(", ", commits.subList(Math.max(0, commits.size() - 3), commits.size()));
        }
    }
}
