package kafkalab.oldvsnew;

import static org.assertj.core.api.Assertions.assertThat;

import kafkalab.oldvsnew.experiments.Experiments;
import kafkalab.support.Lab;
import kafkalab.support.junit.LabTest;
import org.junit.jupiter.api.Test;

@LabTest
class ConsumerMainTest {
    @Test
    void itPrintsAndCommitsEachOrderOnceAndThenLeaves(Lab lab) {
        var seen = Experiments.program().run(lab);

        assertThat(seen.printed()).containsExactly("offset 0: order-0", "offset 1: order-1", "offset 2: order-2");
        assertThat(seen.committedEverything()).isTrue();
        assertThat(seen.members()).isZero();
    }
}
