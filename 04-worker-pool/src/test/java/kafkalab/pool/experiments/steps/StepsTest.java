package kafkalab.pool.experiments.steps;

import static kafkalab.pool.experiments.steps.SameFaults.FAILS_ONCE;
import static kafkalab.pool.experiments.steps.SameFaults.RECORDS;
import static kafkalab.pool.experiments.steps.SameFaults.SLOW;
import static kafkalab.support.history.Problem.Kind.COMMITTED_AHEAD;
import static kafkalab.support.history.Problem.Kind.COMMITTED_BACKWARDS;
import static kafkalab.support.history.Problem.Kind.LOST;
import static kafkalab.support.history.Problem.Kind.REORDERED;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.history.Event;
import kafkalab.support.history.History;
import kafkalab.support.history.Verdict;
import kafkalab.support.junit.Claim;
import kafkalab.support.junit.EachGroupMode;
import kafkalab.support.junit.LabTest;

@LabTest
class StepsTest {
    @EachGroupMode
    @Claim({"worker-pool-loss", "worker-pool-order"})
    void autoCommitLosesTheFailedRecordAndReordersAKey(GroupMode mode, Lab lab) throws Exception {
        Verdict verdict =
                new SameFaults(Step.AUTO_COMMIT, mode).run(lab).atTheEnd().check();

        assertThat(verdict.offsets(LOST)).containsExactly(FAILS_ONCE);
        assertThat(verdict.offsets(COMMITTED_AHEAD)).contains(SLOW);
        assertThat(verdict.offsets(REORDERED)).contains(SLOW);
    }

    @EachGroupMode
    @Claim("worker-pool-loss")
    void theHighestOffsetStillLosesItAndCommitsBackwards(GroupMode mode, Lab lab) throws Exception {
        Verdict verdict =
                new SameFaults(Step.HIGHEST_OFFSET, mode).run(lab).atTheEnd().check();

        assertThat(verdict.offsets(LOST)).containsExactly(FAILS_ONCE);
        assertThat(verdict.offsets(COMMITTED_AHEAD)).contains(SLOW);
        assertThat(verdict.offsets(COMMITTED_BACKWARDS)).isNotEmpty();
    }

    @EachGroupMode
    void waitingForTheBatchIsSafeButGetsNoFurtherThanTheBatch(GroupMode mode, Lab lab) throws Exception {
        SameFaults.Result result = new SameFaults(Step.WAIT_FOR_BATCH, mode).run(lab);

        assertThat(result.atTheEnd().check()).isEqualTo(new Verdict(List.of(), RECORDS, 0));
        assertThat(result.whileSlow().finishedRecords()).isEqualTo(15);
    }

    @EachGroupMode
    @Claim({"worker-pool-model", "worker-pool-order", "worker-pool-loss"})
    void thePoolIsSafeAndHoldsBackOnlyTheSlowRecordsKey(GroupMode mode, Lab lab) throws Exception {
        SameFaults.Result result = new SameFaults(Step.POOL, mode).run(lab);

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
    void aLongRecordEvictsTheMemberThatWaitsButNotThePool(GroupMode mode, Lab lab) throws Exception {
        // Long enough that a busy machine does not get the pool evicted too.
        LongRecord.Result result = new LongRecord(mode, /* maxPollIntervalMs= */ 5000).run(lab);

        assertThat(result.batch().evictions()).isPositive();
        assertThat(result.batch().verdict().problems()).isEmpty();
        assertThat(result.pool()).isEqualTo(new LongRecord.Outcome(0, new Verdict(List.of(), 20, 0)));
    }

    private static List<Long> offsets(History history, Event.Kind kind) {
        return history.events(kind).stream().map(Event::offset).toList();
    }
}
