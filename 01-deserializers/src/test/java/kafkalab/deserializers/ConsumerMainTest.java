package kafkalab.deserializers;

import static org.assertj.core.api.Assertions.assertThat;

import kafkalab.deserializers.experiments.Experiments;
import kafkalab.support.Lab;
import kafkalab.support.PlainProgram;
import kafkalab.support.junit.LabTest;
import org.junit.jupiter.api.Test;

@LabTest
class ConsumerMainTest {
    @Test
    void itPrintsAndCommitsEveryPaymentAndLeavesItsGroup(Lab lab) {
        PlainProgram.Result seen = Experiments.program().run(lab);

        assertThat(seen.printed())
                .containsExactly("offset 0: ada paid 1250", "offset 1: grace paid 499", "offset 2: ada paid 80");
        assertThat(seen.committed().values()).containsExactly(3L);
        assertThat(seen.members()).isZero();
    }
}
