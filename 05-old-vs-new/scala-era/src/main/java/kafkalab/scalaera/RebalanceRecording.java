package kafkalab.scalaera;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kafka.consumer.ConsumerThreadId;
import kafka.javaapi.consumer.ConsumerRebalanceListener;
import kafkalab.support.history.Recorder;
import org.apache.kafka.common.TopicPartition;

/** The old consumer's rebalance listener, writing to a history. */
@SuppressWarnings("deprecation")
record RebalanceRecording(Recorder member) implements ConsumerRebalanceListener {
    @Override
    public void beforeReleasingPartitions(Map<String, Set<Integer>> owned) {
        List<TopicPartition> mine = new ArrayList<>();
        owned.forEach((topic, partitions) -> partitions.forEach(each -> mine.add(new TopicPartition(topic, each))));
        member.onPartitionsRevoked(mine);
    }

    /** No coordinator decides: every member works out the whole assignment, and takes its own part. */
    @Override
    public void beforeStartingFetchers(String me, Map<String, Map<Integer, ConsumerThreadId>> everybody) {
        List<TopicPartition> mine = new ArrayList<>();
        everybody.forEach((topic, owners) -> owners.forEach((partition, owner) -> {
            if (owner.consumer().equals(me)) {
                mine.add(new TopicPartition(topic, partition));
            }
        }));
        member.onPartitionsAssigned(mine);
    }
}
