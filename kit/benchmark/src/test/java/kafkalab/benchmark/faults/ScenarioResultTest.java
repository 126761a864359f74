package kafkalab.benchmark.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import kafkalab.pool.experiments.steps.Step;
import kafkalab.support.GroupMode;
import kafkalab.support.history.Problem;
import kafkalab.support.history.Problem.Kind;
import kafkalab.support.history.Verdict;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ScenarioResultTest {
    private static final Set<RecordPosition> BAD = Set.of(new RecordPosition(0, 7));

    @Test
    void aPoolThatFinishesAndCommitsEverythingPasses() {
        assertThat(surprises(Step.POOL, verdict(100), 0, BAD)).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void everyKindOfProblemFailsThePool(Kind kind) {
        assertThat(surprises(Step.POOL, verdict(100, kind), 0, BAD)).hasSize(1);
    }

    @Test
    void aCleanHistoryDoesNotExcuseMissingRecordsOrCommits() {
        assertThat(surprises(Step.POOL, verdict(0), 3, BAD))
                .containsExactly(
                        "100 records were produced, but 0 were finished",
                        "the group stopped working with 3 offsets uncommitted");
    }

    @Test
    void theDeadLettersMustBeTheBadRecordsThemselves() {
        assertThat(surprises(Step.POOL, verdict(100), 0, Set.of(new RecordPosition(0, 8))))
                .containsExactly("the dead-letter topic lacks 1 bad records, and holds 1 good ones");
    }

    @Test
    void oneLateStartFailsThePool() {
        Scenario scenario = new Scenario(Step.POOL, GroupMode.KIP_848, 1, 100, 1);

        assertThat(new ScenarioResult(scenario, 100, verdict(100), 0, BAD, BAD, 0, 0, 1, Duration.ZERO).surprises())
                .containsExactly("a member that was cut off started 1 records after the new owner had begun");
    }

    @Test
    void aBrokenStepPassesOnlyIfItIsCaught() {
        assertThat(surprises(Step.AUTO_COMMIT, verdict(99, Kind.LOST, Kind.REORDERED), 0, BAD))
                .isEmpty();
        assertThat(surprises(Step.HIGHEST_OFFSET, verdict(100, Kind.REORDERED), 0, BAD))
                .containsExactly("this step is broken, but the checker found no record LOST");
    }

    private static Verdict verdict(long finished, Kind... kinds) {
        TopicPartition partition = new TopicPartition("orders", 0);
        return new Verdict(
                Stream.of(kinds)
                        .map(kind -> new Problem(kind, partition, List.of(5L)))
                        .toList(),
                finished,
                0);
    }

    private static List<String> surprises(
            Step step, Verdict verdict, long uncommitted, Set<RecordPosition> deadLetters) {
        Scenario scenario = new Scenario(step, GroupMode.KIP_848, 1, 100, 1);
        return new ScenarioResult(scenario, 100, verdict, uncommitted, BAD, deadLetters, 0, 0, 0, Duration.ZERO)
                .surprises();
    }
}
