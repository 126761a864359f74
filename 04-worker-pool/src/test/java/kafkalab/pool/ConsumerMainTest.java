package kafkalab.pool;

import static org.assertj.core.api.Assertions.assertThat;

import kafkalab.pool.experiments.Experiments;
import kafkalab.support.Lab;
import kafkalab.support.PlainProgram;
import kafkalab.support.junit.LabTest;
import org.junit.jupiter.api.Test;

@LabTest
class ConsumerMainTest {
    @Test
    void itsWorkersShipEachPartitionInOrderAndItCommitsAndLeaves(Lab lab) {
        PlainProgram.Result seen = Experiments.program().run(lab);

        assertThat(seen.printed()).hasSize(6).allMatch(line -> line.startsWith("pool-"));
        assertThat(seen.printed())
                .map(line -> line.replaceFirst(".* shipped ", ""))
                .containsSubsequence("order-0 (partition 0, offset 0)", "order-3 (partition 0, offset 1)")
                .containsSubsequence("order-1 (partition 1, offset 0)", "order-4 (partition 1, offset 1)")
                .containsSubsequence("order-2 (partition 2, offset 0)", "order-5 (partition 2, offset 1)");
        assertThat(seen.committed().values()).containsExactly(2L, 2L, 2L);
        assertThat(seen.members()).isZero();
    }
}
