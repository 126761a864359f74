package kafkalab.subscribe;

import static kafkalab.support.Polling.TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Polling;
import kafkalab.support.SampleData;
import kafkalab.support.Topics;
import kafkalab.support.junit.EachGroupMode;
import kafkalab.support.junit.LabTest;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

@LabTest
class CommitFinishedOnRevokeTest {
    @EachGroupMode
    void aCloseInMidBatchCommitsOnlyWhatWasFinished(GroupMode mode, Lab lab) {
        String topic = lab.topic("orders", 1);
        String group = lab.group("shop");
        lab.send(SampleData.roundRobin(topic, 1, 10));
        try (var consumer = new KafkaConsumer<String, String>(
                lab.consumerSettings().mode(mode).group(group).toMap())) {
            var listener = new CommitFinishedOnRevoke(consumer);
            consumer.subscribe(List.of(topic), listener);
            Polling.take(10, () -> consumer.poll(TIMEOUT)).subList(0, 4).forEach(listener::finished);
        }

        assertThat(lab.groups().committed(group).values()).containsExactly(4L);
    }

    @Test
    void aPartitionThatWasRevokedOrLostIsNeverCommittedAgain() {
        List<TopicPartition> all = Topics.partitions("orders", 3);
        var consumer = new MockConsumer<String, String>("earliest");
        consumer.assign(all);
        var listener = new CommitFinishedOnRevoke(consumer);
        all.forEach(each -> listener.finished(new ConsumerRecord<>("orders", each.partition(), 6, null, "order")));

        listener.onPartitionsRevoked(all.subList(0, 1));
        assertThat(consumer.committed(Set.copyOf(all))).containsOnlyKeys(all.get(0));
        listener.onPartitionsLost(all.subList(1, 2));
        consumer.commitSync(Map.of(all.get(0), new OffsetAndMetadata(20))); // Its next owner moves on.
        listener.onPartitionsRevoked(all);

        assertThat(consumer.committed(Set.copyOf(all)))
                .isEqualTo(Map.of(all.get(0), new OffsetAndMetadata(20), all.get(2), new OffsetAndMetadata(7)));
    }
}
