package kafkalab.pool.experiments.steps;

import static kafkalab.pool.experiments.steps.SameFaults.FAILS_ONCE;
import static kafkalab.pool.experiments.steps.SameFaults.RECORDS;
import static kafkalab.pool.experiments.steps.SameFaults.SLOW;
import static kafkalab.support.history.Problem.Kind.COMMITTED_AHEAD;
import static kafkalab.support.history.Problem.Kind.COMMITTED_BACKWARDS;
import static kafkalab.support.history.Problem.Kind.LOST;
import static kafkalab.support.history.Problem.Kind.REORDERED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import kafkalab.pool.experiments.steps.LongRecord.Row;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.history.Event;
import kafkalab.support.history.History;
import kafkalab.support.history.Verdict;
import kafkalab.support.junit.Claim;
import kafkalab.support.junit.EachGroupMode;
import kafkalab.support.junit.LabTest;
import kafkalab.support.junit.Narrated;
import org.junit.jupiter.api.Test;

@LabTest
class StepsTest {
    @EachGroupMode
    @Claim({"worker-pool-loss", "worker-pool-order"})
    void autoCommitLosesTheFailedRecordAndReordersAKey(GroupMode mode, Lab lab) throws Exception {
        Verdict verdict = Narrated.run(new SameFaults(Step.AUTO_COMMIT, mode, 4), lab)
                .atTheEnd()
                .check();

        assertThat(verdict.offsets(LOST)).containsExactly(FAILS_ONCE);
        assertThat(verdict.offsets(COMMITTED_AHEAD)).contains(SLOW);
        assertThat(verdict.offsets(REORDERED)).contains(SLOW);
    }

    @EachGroupMode
    @Claim("worker-pool-loss")
    void theHighestOffsetStillLosesItAndCommitsBackwards(GroupMode mode, Lab lab) throws Exception {
        Verdict verdict = Narrated.run(new SameFaults(Step.HIGHEST_OFFSET, mode, 4), lab)
                .atTheEnd()
                .check();

        assertThat(verdict.offsets(LOST)).containsExactly(FAILS_ONCE);
        assertThat(verdict.offsets(COMMITTED_AHEAD)).contains(SLOW);
        assertThat(verdict.offsets(COMMITTED_BACKWARDS)).isNotEmpty();
    }

    @EachGroupMode
    void waitingForTheBatchIsSafeButGetsNoFurtherThanTheBatch(GroupMode mode, Lab lab) throws Exception {
        SameFaults.Result result = Narrated.run(new SameFaults(Step.WAIT_FOR_BATCH, mode, 4), lab);

        assertThat(result.atTheEnd().check()).isEqualTo(new Verdict(List.of(), RECORDS, 0));
        assertThat(result.whileSlow().finishedRecords()).isEqualTo(15);
    }

    @EachGroupMode
    @Claim({"worker-pool-model", "worker-pool-order"})
    void pausingThePartitionIsSafeAndKeepsItsOrder(GroupMode mode, Lab lab) throws Exception {
        SameFaults.Result result = Narrated.run(new SameFaults(Step.PAUSE_PARTITION, mode, 4), lab);

        assertThat(result.atTheEnd().check()).isEqualTo(new Verdict(List.of(), RECORDS, 0));
        assertThat(offsets(result.atTheEnd(), Event.Kind.FINISHED)).isSorted();
        assertThat(result.whileSlow().finishedRecords()).isEqualTo(SLOW);
        assertThat(offsets(result.whileSlow(), Event.Kind.COMMITTED)).endsWith(SLOW);
    }

    @Test
    void theExperimentReportsWhatHappenedWhenThatIsNotWhatTheChapterShows(Lab lab) {
        // The one worker is held by the slow record, so nothing passes it.
        Narrated.run(
                new SameFaults(Step.AUTO_COMMIT, GroupMode.CLASSIC_EAGER, 1),
                lab,
                "1 lost, 0 out of key order. 9 of the other 39 records finished");
    }

    @EachGroupMode
    @Claim({"worker-pool-model", "worker-pool-order", "worker-pool-loss"})
    void thePoolIsSafeAndHoldsBackOnlyTheSlowRecordsKey(GroupMode mode, Lab lab) throws Exception {
        SameFaults.Result result = Narrated.run(new SameFaults(Step.POOL, mode, 4), lab);

        assertThat(result.atTheEnd().check()).isEqualTo(new Verdict(List.of(), RECORDS, 0));
        assertThat(offsets(result.whileSlow(), Event.Kind.FINISHED))
                .hasSize(RECORDS - 2)
                .doesNotContain(SLOW, 30L);
        assertThat(offsets(result.whileSlow(), Event.Kind.COMMITTED)).endsWith(SLOW);
        assertThat(result.atTheEnd().events(Event.Kind.FINISHED))
                .allMatch(finish -> finish.thread().startsWith("worker-"));
        // A commit is recorded by whichever of the consumer's threads reads the reply: poll or heartbeat.
        assertThat(result.atTheEnd().events(Event.Kind.COMMITTED))
                .noneMatch(commit -> commit.thread().startsWith("worker-"));
    }

    @EachGroupMode
    void aLongRecordStopsAndEvictsOnlyTheMemberThatWaits(GroupMode mode, Lab lab) {
        // Long enough that a busy machine does not get the others evicted too.
        LongRecord.Result result = Narrated.run(new LongRecord(mode, /* maxPollIntervalMs= */ 5000), lab);

        assertThat(result.rows())
                .extracting(
                        Row::step,
                        Row::evicted,
                        Row::meanwhile,
                        row -> row.verdict().problems())
                .containsExactly(
                        tuple(Step.WAIT_FOR_BATCH, true, 0L, List.of()),
                        tuple(Step.PAUSE_PARTITION, false, 20L, List.of()),
                        tuple(Step.POOL, false, 20L, List.of()));
        assertThat(result.rows().subList(1, 3)).allMatch(row -> row.verdict().replays() == 0);
    }

    private static List<Long> offsets(History history, Event.Kind kind) {
        return history.events(kind).stream().map(Event::offset).toList();
    }
}
