package kafkalab.pool;

import static kafkalab.pool.SteppedPool.P0;
import static kafkalab.pool.SteppedPool.settings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import kafkalab.pool.internal.offsets.CommitMetadata;
import kafkalab.pool.internal.offsets.FinishedOffsets.Range;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.RetriableCommitFailedException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.GroupAuthorizationException;
import org.apache.kafka.common.errors.OffsetMetadataTooLarge;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.StaleMemberEpochException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CommitTest {
    private final Gates gates = new Gates();

    @Test
    void commitsPassGapsAndNeverAnUnfinishedRecord() {
        try (SteppedPool pool = new SteppedPool(settings(), gates)) {
            pool.add(null, 0, 2, 4, 6);
            gates.open(4, 2, 6);
            pool.turnUntilFinished(3);
            assertThat(pool.committed().offset()).isZero();
            assertThat(CommitMetadata.decode(pool.committed()).ranges()).containsExactly(new Range(1, 7));

            gates.open(0);
            pool.turnUntilFinished(4);
            assertThat(pool.committed().offset()).isEqualTo(7);
            assertThat(CommitMetadata.decode(pool.committed()).ranges()).isEmpty();
        }
    }

    @Test
    void aRecordThatIsPolledButNotStartedHoldsTheCommit() {
        try (SteppedPool pool = new SteppedPool(settings().workers(1), gates)) {
            pool.add("a", 0);
            pool.add("b", 1);
            pool.add("a", 2);
            gates.open(0);

            pool.turnUntil("the one worker has gone on with key a", () -> gates.started.size() == 2);

            assertThat(gates.started).containsExactly(0L, 2L);
            assertThat(pool.committed().offset()).isEqualTo(1);
        }
    }

    @Test
    void nothingIsCommittedBeforeTheIntervalOrTwice() {
        try (SteppedPool pool = new SteppedPool(settings().commitInterval(Duration.ofDays(3)), record -> {})) {
            pool.add("a", 0);
            pool.turnUntilFinished(1);
            assertThat(pool.consumer.stored).isEmpty();

            pool.advance(Duration.ofDays(3));
            pool.turn();
            assertThat(pool.consumer.stored.remove(P0).offset()).isEqualTo(1);

            pool.advance(Duration.ofDays(3));
            pool.turn();
            assertThat(pool.consumer.stored).isEmpty();
        }
    }

    static Stream<KafkaException> passingFailures() {
        return Stream.of(
                new RebalanceInProgressException(),
                new CommitFailedException(),
                new RetriableCommitFailedException("coordinator moved"),
                new StaleMemberEpochException("stale"));
    }

    @ParameterizedTest
    @MethodSource("passingFailures")
    void aFailedCommitIsNotTakenForDone(KafkaException failure) {
        try (SteppedPool pool = new SteppedPool(settings(), gates)) {
            pool.add("a", 0);
            pool.turn();
            pool.consumer.commitFailures.addAll(List.of(failure, failure));
            gates.open(0);

            pool.turnUntil("two commits have failed", pool.consumer.commitFailures::isEmpty);

            assertThat(pool.committed().offset()).isEqualTo(1);
        }
    }

    @Test
    void onlyOneCommitIsInFlight() {
        try (SteppedPool pool = new SteppedPool(settings(), record -> {})) {
            pool.consumer.answersCommits = false;
            pool.add("a", 0);
            pool.turnUntilFinished(1);
            pool.add("a", 1);
            pool.turnUntilFinished(2);
            assertThat(pool.consumer.unansweredCommits).hasSize(1);

            pool.consumer.answersCommits = true;
            pool.consumer.unansweredCommits.get(0).run();
            pool.turn();
            assertThat(pool.committed().offset()).isEqualTo(2);
        }
    }

    @Test
    void aCommitThatCanNeverSucceedStopsThePool() {
        try (SteppedPool pool = new SteppedPool(settings().commitInterval(Duration.ZERO), record -> {})) {
            pool.consumer.commitFailures.add(new GroupAuthorizationException("no access"));
            pool.add("a", 0);

            assertThatThrownBy(pool::runToTheEnd).hasRootCauseInstanceOf(GroupAuthorizationException.class);
        }
    }

    @Test
    void metadataShrinksUntilTheBrokerTakesIt() {
        try (SteppedPool pool = new SteppedPool(settings().commitInterval(Duration.ofDays(3)), gates)) {
            pool.add(null, 3, 4);
            gates.open(4);
            pool.turnUntilFinished(1);
            Stream.generate(() -> new OffsetMetadataTooLarge("too large"))
                    .limit(10)
                    .forEach(pool.consumer.commitFailures::add);

            pool.consumer.rebalance(List.of());

            assertThat(pool.committed().offset()).isEqualTo(3);
            assertThat(pool.committed().metadata()).isEmpty();
        }
    }

    @Test
    void offsetsThatGoBackwardsAreProcessedAgainAndCommitted() {
        try (SteppedPool pool = new SteppedPool(settings(), gates)) {
            pool.add(null, 10, 11);
            gates.open(11, 3);
            pool.turnUntilFinished(1);

            pool.consumer.seek(P0, 3);
            pool.add(null, 3);
            pool.turnUntilFinished(2);
            assertThat(pool.committed().offset()).isEqualTo(4);

            gates.open(10);
            assertThat(pool.turnUntilFinished(3).unfinished()).isZero();
            assertThat(pool.committed().offset()).isEqualTo(4);
        }
    }

    @Test
    void aPartitionWithNoRecordsStillGetsItsPositionCommitted() {
        try (SteppedPool pool = new SteppedPool(settings(), gates)) {
            pool.consumer.updateBeginningOffsets(Map.of(P0, 42L));
            pool.turn();
            pool.turn();

            assertThat(pool.committed().offset()).isEqualTo(42);
        }
    }
}
