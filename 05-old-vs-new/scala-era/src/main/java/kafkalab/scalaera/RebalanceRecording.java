package kafkalab.scalaera;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kafka.consumer.ConsumerThreadId;
import kafka.javaapi.consumer.ConsumerRebalanceListener;
import kafkalab.support.history.Recorder;
import org.apache.kafka.common.TopicPartition;

/** The old consumer's rebalance listener, writing to a history. The consumer calls it under its rebalance lock. */
@SuppressWarnings("deprecation")
final class RebalanceRecording implements ConsumerRebalanceListener {
    private final Recorder member;
    private final List<TopicPartition> mine = new ArrayList<>();

    RebalanceRecording(Recorder member) {
        this.member = member;
    }

    /** No coordinator decides: every member works out the whole assignment, and takes its own part. */
    @Override
    public void beforeStartingFetchers(String me, Map<String, Map<Integer, ConsumerThreadId>> everybody) {
        everybody.forEach((topic, owners) -> owners.forEach((partition, owner) -> {
            if (owner.consumer().equals(me)) {
                mine.add(new TopicPartition(topic, partition));
            }
        }));
        member.onPartitionsAssigned(mine);
    }

    /** The argument's values are Scala sets, whatever its type says. To read one is to fail the rebalance. */
    @Override
    public void beforeReleasingPartitions(Map<String, Set<Integer>> unusable) {
        member.onPartitionsRevoked(mine);
        mine.clear();
    }
}
