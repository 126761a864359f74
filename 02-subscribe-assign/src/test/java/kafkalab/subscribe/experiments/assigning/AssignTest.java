package kafkalab.subscribe.experiments.assigning;

import static kafkalab.support.Polling.TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Polling;
import kafkalab.support.SampleData;
import kafkalab.support.junit.BothProtocols;
import kafkalab.support.junit.Claim;
import kafkalab.support.junit.LabTest;
import kafkalab.support.junit.Narrated;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

@LabTest
class AssignTest {
    @BothProtocols
    @Claim({"assign-partitions", "assign-same-data", "standalone-independent"})
    void consumersWithNoGroupEachReadTheWholePartition(GroupMode mode, Lab lab) {
        var seen = Narrated.run(new Standalone(mode), lab, "5 of 5 records went to both");

        assertThat(seen.a())
                .containsExactly("order-0", "order-2", "order-4", "order-6", "order-8")
                .isEqualTo(seen.b());
        assertThat(seen.commit().toString()).startsWith("InvalidGroupIdException");
    }

    @BothProtocols
    @Claim({"assign-same-data", "standalone-independent"})
    void oneGroupIdMeansOneCommitAndTheLastWriterWins(GroupMode mode, Lab lab) {
        var partition = new TopicPartition(lab.topic("orders", 1), 0);
        String group = lab.group("shared");
        lab.send(SampleData.roundRobin(partition.topic(), 1, 5));
        Map<String, Object> config = lab.consumerSettings()
                .mode(mode)
                .group(group)
                .with(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 2)
                .toMap();
        try (var slow = new KafkaConsumer<String, String>(config);
                var fast = new KafkaConsumer<String, String>(config);
                var late = new KafkaConsumer<String, String>(config)) {
            slow.assign(List.of(partition));
            assertThat(Polling.nextBatch(() -> slow.poll(TIMEOUT))).hasSize(2);
            fast.assign(List.of(partition));
            assertThat(Polling.toEnd(fast, () -> fast.poll(TIMEOUT))).hasSize(5);
            fast.commitSync();

            late.assign(List.of(partition));
            assertThat(Polling.toEnd(late, () -> late.poll(TIMEOUT))).isEmpty();
            assertThat(slow.position(partition)).isEqualTo(2);
            slow.commitSync();
            assertThat(lab.groups().committed(group)).containsEntry(partition, 2L);
        }
    }

    @BothProtocols
    @Claim("assign-last-wins")
    void assignReplacesAndOnlyAKeptPartitionKeepsItsPosition(GroupMode mode, Lab lab) {
        var seen = Narrated.run(new AssignAgain(mode), lab, "The second call left only [1]");

        assertThat(seen.first()).isEqualTo(new AssignAgain.AfterAssign(List.of(0), 5, 0));
        assertThat(seen.other()).isEqualTo(new AssignAgain.AfterAssign(List.of(1), 0, 5));
        assertThat(seen.both()).isEqualTo(new AssignAgain.AfterAssign(List.of(0, 1), 5, 0));
    }

    @BothProtocols
    void seekMovesToAnOffsetOrToTheFirstRecordFromATime(GroupMode mode, Lab lab) {
        var seen = Narrated.run(new Seek(mode), lab, "19 deliveries out of 10 records");

        assertThat(seen.byOffset()).containsExactly(7L, 8L, 9L);
        assertThat(seen.fromBeginning()).hasSize(10);
        assertThat(seen.byTime()).containsExactly(4L, 5L, 6L, 7L, 8L, 9L);
        assertThat(seen.fromTheFuture()).isEmpty();
    }

    @BothProtocols
    @Claim("assign-no-rebalance")
    void nobodyTakesOverFromAConsumerThatUsedAssign(GroupMode mode, Lab lab) {
        var seen = Narrated.run(new NoFailover(mode), lab, "No. 5 records wait with no reader");

        assertThat(seen.assigned()).isEqualTo(new NoFailover.Survivor(0, List.of(0), 5));
        assertThat(seen.subscribed()).as("the control").isEqualTo(new NoFailover.Survivor(2, List.of(0, 1), 10));
    }
}
