package kafkalab.pool.experiments.failures;

import static java.util.Objects.requireNonNull;

import kafkalab.pool.PoolSnapshot;
import kafkalab.pool.experiments.RecordedGroup;
import kafkalab.pool.experiments.SlowRecord;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.console.Narrator;
import kafkalab.support.history.History;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** Holds one record until the pool has gone as far past it as its window allows. */
public record StuckRecord(GroupMode mode) implements Experiment<StuckRecord.Result> {
    public static final int RECORDS = 80;
    public static final int STUCK = 7;

    /** The default is 15,000. A poll brings up to this many records too. */
    public static final int WINDOW = 25;

    @Override
    public String name() {
        return "stuck-record";
    }

    @Override
    public String question() {
        return "Offset 7 hangs. How far does the pool go on, and how would you notice?";
    }

    @Override
    public Result run(Lab lab) {
        RecordedGroup group = RecordedGroup.of(lab, mode, name(), 1);
        group.send(RECORDS, RECORDS);
        SlowRecord stuck = new SlowRecord(STUCK);
        try (var pool = group.pool("A").maxWindow(WINDOW).start(group.recorded("A", stuck::hold))) {
            Deadline.until("the pool to stand still", () -> isAtStandstill(pool.snapshot()));
            Deadline.until(
                    "a commit with marks",
                    () -> group.commit().offset() == STUCK
                            && group.commit().metadata().matches("pool2:7:\\d+:[^:].*"));
            group.awaitCommit("A", STUCK);
            PoolSnapshot.Partition seen =
                    requireNonNull(pool.snapshot().partitions().get(group.firstPartition()));
            History whileStuck = group.history().snapshot();
            OffsetAndMetadata commit = group.commit();
            stuck.release();
            group.awaitAllCommitted();
            long committedAfter = group.commit().offset();
            return new Result(group.firstPartition(), whileStuck, commit, seen, committedAfter);
        }
    }

    private static boolean isAtStandstill(PoolSnapshot snapshot) {
        return snapshot.finished() > WINDOW
                && snapshot.partitions().values().stream()
                        .anyMatch(p ->
                                p.paused() && p.unfinished() == 1 && p.lag().isPresent());
    }

    /** The history, the broker's commit and the pool's snapshot while the record was stuck, and the commit after. */
    public record Result(
            TopicPartition partition,
            History whileStuck,
            OffsetAndMetadata commit,
            PoolSnapshot.Partition snapshot,
            long committedAfter)
            implements Observation {
        @Override
        public void narrate(Narrator out) {
            PoolSnapshot.Unfinished oldest = snapshot.oldest().orElseThrow();
            out.line("maxWindow is %d here (15,000 by default), and the last poll may pass it.", WINDOW);
            out.offsets(whileStuck, partition);
            out.line("The broker has offset %d with metadata \"%s\".", commit.offset(), commit.metadata());
            out.line(
                    "snapshot(): paused %s, lag %d, oldest unfinished offset %d, fetched %d ms ago.",
                    snapshot.paused(),
                    snapshot.lag().orElseThrow(),
                    oldest.offset(),
                    oldest.age().toMillis());
            out.answer(
                    "It finished %d records and held the commit at %d. Once the record returned, it committed %d.",
                    whileStuck.finishedRecords(), commit.offset(), committedAfter);
        }
    }
}
