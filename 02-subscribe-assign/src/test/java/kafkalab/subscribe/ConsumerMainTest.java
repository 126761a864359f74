package kafkalab.subscribe;

import static org.assertj.core.api.Assertions.assertThat;

import kafkalab.subscribe.experiments.Experiments;
import kafkalab.support.Lab;
import kafkalab.support.PlainProgram;
import kafkalab.support.junit.LabTest;
import org.junit.jupiter.api.Test;

@LabTest
class ConsumerMainTest {
    @Test
    void itPrintsAndCommitsEveryOrderOfBothPartitionsAndLeavesItsGroup(Lab lab) {
        PlainProgram.Result seen = Experiments.program().run(lab);

        assertThat(seen.printed())
                .hasSize(6)
                .containsSubsequence(
                        "partition 0 offset 0: order-0",
                        "partition 0 offset 1: order-2",
                        "partition 0 offset 2: order-4")
                .containsSubsequence(
                        "partition 1 offset 0: order-1",
                        "partition 1 offset 1: order-3",
                        "partition 1 offset 2: order-5");
        assertThat(seen.committed().values()).containsExactly(3L, 3L);
        assertThat(seen.members()).isZero();
    }
}
