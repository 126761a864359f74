package kafkalab.benchmark.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import kafkalab.benchmark.faults.Scenario.Strike;
import kafkalab.pool.experiments.steps.Step;
import kafkalab.support.GroupMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScenarioTest {
    @Test
    void aBrokenStepMeetsThePoolsFirstFaultsAndAnotherSeedGivesOthers() {
        List<Strike> pool = strikes(Step.POOL, GroupMode.KIP_848, 1, 54);

        assertThat(pool)
                .hasSize(54)
                .startsWith(strikes(Step.AUTO_COMMIT, GroupMode.KIP_848, 1, 9).toArray(Strike[]::new));
        assertThat(pool).isNotEqualTo(strikes(Step.POOL, GroupMode.KIP_848, 2, 54));
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void threeFaultsInEachModeCoverEveryKind(long seed) {
        assertThat(Stream.of(GroupMode.values()).flatMap(mode -> strikes(Step.POOL, mode, seed, 3).stream()))
                .map(Strike::fault)
                .containsExactlyInAnyOrder(Fault.values());
    }

    private static List<Strike> strikes(Step step, GroupMode mode, long seed, int faults) {
        return new Scenario(step, mode, seed, 1_000, faults).strikes();
    }
}
