package kafkalab.pool.experiments.steps;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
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
import kafkalab.support.history.Event;
import kafkalab.support.history.History;
import kafkalab.support.history.Problem;
import kafkalab.support.history.Verdict;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.TopicPartition;

/** Puts one step through two everyday faults: a record that fails once, and a record that is slow. */
public record SameFaults(Step step, GroupMode mode) implements Experiment<SameFaults.Result> {
    static final int RECORDS = 40;
    static final long FAILS_ONCE = 3;
    static final long SLOW = 10;
    private static final int KEYS = 20;
    private static final int BATCH = 16;

    @Override
    public String name() {
        return step.name().toLowerCase(Locale.ROOT).replace('_', '-');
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
        Setup setup = group.setup("A", Map.of(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, BATCH), record -> {
            Deadline.pause(Duration.ofMillis(20));
            slow.hold(record);
            if (record.offset() == FAILS_ONCE && !hasFailed.getAndSet(true)) {
                throw new IllegalStateException("The warehouse is busy");
            }
        });
        History whileSlow;
        try (AutoCloseable member = step.start(setup)) {
            awaitStandstill(group);
            whileSlow = group.history().snapshot();
            slow.release();
            awaitEnd(group);
        }
        return new Result(group.firstPartition(), whileSlow, group.history());
    }

    /** Waits for what the step should manage beside the slow record, then gives it time to do more if it can. */
    private void awaitStandstill(RecordedGroup group) {
        group.awaitFinished(step == Step.WAIT_FOR_BATCH ? BATCH - 1 : RECORDS - 2);
        if (step != Step.WAIT_FOR_BATCH) {
            group.awaitCommit("A", step == Step.POOL ? SLOW : RECORDS);
        }
        Deadline.pause(Duration.ofMillis(step == Step.WAIT_FOR_BATCH ? 300 : 60));
    }

    private void awaitEnd(RecordedGroup group) {
        boolean retries = step == Step.WAIT_FOR_BATCH || step == Step.POOL;
        group.awaitFinished(retries ? RECORDS : RECORDS - 1);
        group.awaitCommit("A", RECORDS);
        if (step == Step.HIGHEST_OFFSET) {
            Deadline.until("the slow record's commit", () -> group.commit().offset() < RECORDS);
        }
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
            List<String> commits = atTheEnd.events(Event.Kind.COMMITTED).stream()
                    .map(commit -> Long.toString(commit.offset()))
                    .distinct()
                    .toList();
            return String.join(", ", commits.subList(Math.max(0, commits.size() - 3), commits.size()));
        }
    }
}
