package kafkalab.threads.experiments.threads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import java.util.Map;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.SampleData;
import kafkalab.support.history.Verdict;
import kafkalab.support.junit.BothProtocols;
import kafkalab.support.junit.Claim;
import kafkalab.support.junit.EachGroupMode;
import kafkalab.support.junit.LabTest;
import kafkalab.support.junit.Narrated;
import kafkalab.threads.ConsumerGroup;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

@LabTest
class ThreadsTest {
    @BothProtocols
    @Claim({"producer-thread-safe", "consumer-not-thread-safe"})
    void threadsCanShareAProducerButNotAConsumer(GroupMode mode, Lab lab) {
        var seen = Narrated.run(new SharedClients(mode), lab);

        assertThat(seen.stored()).isEqualTo(4_000);
        assertThat(seen.overlapping())
                .startsWith("ConcurrentModificationException: KafkaConsumer is not safe for multi-threaded access");
        assertThat(seen.woken()).isEqualTo("WakeupException");
        assertThat(seen.afterwards()).isEqualTo("no error");
        assertThat(Narrated.answer(seen)).contains("lost 0 records", "refuses calls that overlap");
    }

    @EachGroupMode
    @Claim({"ten-over-three", "per-thread-keeps-order", "one-consumer-many-partitions", "one-partition-one-consumer"})
    void threeThreadsShareTenPartitionsAndKeepEachInOrder(GroupMode mode, Lab lab) {
        var seen = Narrated.run(new TenOverThree(mode), lab);

        assertThat(seen.shares()).extracting(share -> share.records().size()).containsExactlyInAnyOrder(240, 180, 180);
        assertThat(seen.shares())
                .flatExtracting(TenOverThree.Share::partitions)
                .hasSize(10)
                .doesNotHaveDuplicates();
        assertThat(seen.shares()).allMatch(TenOverThree.Share::inOrder);
        assertThat(Narrated.answer(seen)).contains("4/3/3");
    }

    @BothProtocols
    @Claim("one-partition-one-consumer")
    void assignReadsAPartitionThatAMemberOfItsGroupOwns(GroupMode mode, Lab lab) {
        String topic = lab.topic("orders", 1);
        lab.send(SampleData.roundRobin(topic, 1, 1));
        String id = lab.group("threads");
        Map<String, Object> config = lab.consumerSettings().mode(mode).group(id).toMap();
        TopicPartition partition = new TopicPartition(topic, 0);

        try (ConsumerGroup group = ConsumerGroup.start(1, config, List.of(topic), record -> {});
                var outsider = new KafkaConsumer<String, String>(config)) {
            lab.groups().awaitSettled(id, 1, 1);
            outsider.assign(List.of(partition));
            outsider.seek(partition, 0);

            assertThat(outsider.poll(Deadline.DEFAULT)).hasSize(1);
            assertThat(lab.groups().isSettled(id, 1, 1)).isTrue();
        }
    }

    @EachGroupMode
    void aMemberThatFailsOrClosesMidBatchCommitsExactlyWhatItFinished(GroupMode mode, Lab lab) {
        var seen = Narrated.run(new CleanStop(mode), lab);

        assertThat(seen.runs())
                .extracting(CleanStop.MemberRun::committed, CleanStop.MemberRun::reported)
                .containsExactly(tuple(7L, "the database is down"), tuple(19L, "nothing"), tuple(30L, "nothing"));
        assertThat(seen.verdict()).isEqualTo(new Verdict(List.of(), 30, 0));
        assertThat(Narrated.answer(seen)).startsWith("Offsets 7 and 19");
    }
}
