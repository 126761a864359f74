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
    void theSeedChoosesTheFaults() {
        assertThat(strikes(Step.POOL, GroupMode.KIP_848, 1, 36))
                .hasSize(36)
                .isEqualTo(strikes(Step.POOL, GroupMode.KIP_848, 1, 36))
                .isNotEqualTo(strikes(Step.POOL, GroupMode.KIP_848, 2, 36));
    }

    @Test
    void theOtherStepsMeetNoSilenceAndNoOutage() {
        assertThat(strikes(Step.WAIT_FOR_BATCH, GroupMode.KIP_848, 1, 36))
                .map(Strike::fault)
                .doesNotContain(Fault.SILENCE, Fault.OUTAGE);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void fourFaultsInEachModeCoverEveryKind(long seed) {
        assertThat(Stream.of(GroupMode.values()).flatMap(mode -> strikes(Step.POOL, mode, seed, 4).stream()))
                .map(Strike::fault)
                .containsExactlyInAnyOrder(Fault.values());
    }

    private static List<Strike> strikes(Step step, GroupMode mode, long seed, int faults) {
        return new Scenario(step, mode, seed, 1_000, faults).strikes();
    }
}
