package kafkalab.pool.experiments;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import kafkalab.pool.experiments.failures.CleanHandover;
import kafkalab.pool.experiments.failures.DeadLetterTopic;
import kafkalab.pool.experiments.failures.DeadLetterTopic.Letter;
import kafkalab.pool.experiments.failures.Kill;
import kafkalab.pool.experiments.failures.StuckRecord;
import kafkalab.pool.experiments.speed.HotKey;
import kafkalab.pool.experiments.speed.MoreWorkers;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Meter;
import kafkalab.support.Skipped;
import kafkalab.support.cluster.ClusterChoice;
import kafkalab.support.cluster.EmbeddedCluster;
import kafkalab.support.console.Narrator;
import kafkalab.support.history.Event;
import kafkalab.support.history.History;
import kafkalab.support.history.Verdict;
import kafkalab.support.junit.Claim;
import kafkalab.support.junit.EachGroupMode;
import kafkalab.support.junit.LabTest;
import kafkalab.support.junit.Narrated;
import org.junit.jupiter.api.Test;

@LabTest
class ExperimentsTest {
    @EachGroupMode
    @Claim("worker-pool-scales")
    void onePartitionKeepsEveryWorkerBusy(GroupMode mode, Lab lab) {
        MoreWorkers.Result result = Narrated.run(new MoreWorkers(mode), lab);

        assertThat(List.of(result.one(), result.eight(), result.sixtyFour()))
                .map(Meter.Speed::mostAtOnce)
                .containsExactly(1, 8, 64);
    }

    @EachGroupMode
    void aHotKeyRunsInOrderOneRecordAtATime(GroupMode mode, Lab lab) {
        assertThat(Narrated.run(new HotKey(mode), lab).history().check()).isEqualTo(new Verdict(List.of(), 28, 0));
    }

    @EachGroupMode
    void aStuckRecordHoldsTheCommitAndShowsInTheSnapshot(GroupMode mode, Lab lab) {
        StuckRecord.Result result = Narrated.run(new StuckRecord(mode), lab);

        assertThat(result.commit().offset()).isEqualTo(StuckRecord.STUCK);
        assertThat(result.commit().metadata()).startsWith("pool2:7:");
        assertThat(result.whileStuck().finishedRecords()).isLessThan(StuckRecord.STUCK + 2L * StuckRecord.WINDOW);
        assertThat(result.snapshot().oldest().orElseThrow().offset()).isEqualTo(StuckRecord.STUCK);
        assertThat(result.snapshot().lag()).hasValue(StuckRecord.RECORDS - StuckRecord.STUCK);
        assertThat(result.committedAfter()).isEqualTo(StuckRecord.RECORDS);
    }

    @EachGroupMode
    void recordsThatCannotSucceedBecomeDeadLetters(GroupMode mode, Lab lab) {
        DeadLetterTopic.Result result = Narrated.run(new DeadLetterTopic(mode), lab);

        String threw = "IllegalStateException: No such address";
        assertThat(result.letters())
                .containsExactly(
                        new Letter(5, "order-5", 3, threw),
                        new Letter(12, "order-12", 1, "SerializationException: Not an order"),
                        new Letter(25, "order-25", 3, threw),
                        new Letter(45, "order-45", 3, threw));
        assertThat(result.shipped()).isEqualTo(56);
        // The report draws this history, and must not call a record lost that the answer accounts for.
        assertThat(lab.histories()).map(History::check).containsExactly(new Verdict(List.of(), 60, 0));
    }

    @EachGroupMode
    void aCleanHandoverRepeatsNothing(GroupMode mode, Lab lab) {
        History history = Narrated.run(new CleanHandover(List.of(mode)), lab)
                .runs()
                .get(0)
                .history();

        assertThat(history.check())
                .isEqualTo(new Verdict(
                        List.of(), history.events(Event.Kind.PRODUCED).size(), 0));
    }

    @EachGroupMode
    void aKillRepeatsOnlyWhatFinishedAfterTheLastCommit(GroupMode mode, Lab lab) {
        Kill.Result result = Narrated.run(new Kill(mode), lab);

        assertThat(result.verdict().problems()).isEmpty();
        assertThat(result.ranAfter())
                .containsOnlyOnce((long) Kill.STUCK)
                .allMatch(offset -> offset == Kill.STUCK || offset >= Kill.EARLY);
    }

    @Test
    void onAClusterWithoutKip848TheHandoverRunsTheOtherModesAndSaysWhy() {
        try (var broker = EmbeddedCluster.start(Map.of("group.coordinator.rebalance.protocols", "classic"));
                var cluster = ClusterChoice.own(broker.address(), null).open();
                var lab = new Lab(cluster, Narrator.silent())) {
            var handover = new CleanHandover(List.of(GroupMode.KIP_848, GroupMode.CLASSIC_EAGER));

            assertThat(Narrated.run(handover, lab, "KIP-848: skipped", "Kafka 4.0")
                            .runs())
                    .map(CleanHandover.Run::mode)
                    .containsExactly(GroupMode.CLASSIC_EAGER);
            assertThatThrownBy(() -> new HotKey(GroupMode.KIP_848).run(lab)).isInstanceOf(Skipped.class);
        }
    }
}
