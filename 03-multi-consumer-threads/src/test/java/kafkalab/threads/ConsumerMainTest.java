package kafkalab.threads;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.concurrent.BlockingQueue;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.PlainProgram;
import kafkalab.support.junit.LabTest;
import kafkalab.support.process.ChildJvm;
import kafkalab.support.process.ChildTask;
import kafkalab.threads.experiments.Experiments;
import org.junit.jupiter.api.Test;

@LabTest
class ConsumerMainTest {
    @Test
    void itPrintsAndCommitsEveryOrderAndLeavesItsGroup(Lab lab) {
        PlainProgram.Result seen = Experiments.program().run(lab);

        assertThat(seen.printed())
                .extracting(line -> line.replaceFirst("^consumer-[123] has partition ", ""))
                .containsOnly("0: order-0", "1: order-1", "2: order-2", "0: order-3", "1: order-4", "2: order-5");
        assertThat(seen.committed().values()).containsExactly(2L, 2L, 2L);
        assertThat(seen.members()).isZero();
    }

    @Test
    void itIsThreeMembersOfOneGroup(Lab lab) {
        var program = new Program(
                lab.settings().with(GroupMode.CLASSIC_EAGER.settings()).toMap(),
                lab.topic("orders", 3),
                lab.group("program"));

        try (ChildJvm running = ChildJvm.of(program).start()) {
            lab.groups().awaitSettled(program.group(), 3, 3);

            assertThat(lab.groups().describe(program.group()).members())
                    .allSatisfy(member ->
                            assertThat(member.assignment().topicPartitions()).hasSize(1));
        }
    }

    private record Program(Map<String, Object> connection, String topic, String group) implements ChildTask {
        @Override
        public void run(BlockingQueue<String> fromParent) {
            ConsumerMain.consume(connection, topic, group);
        }
    }
}
