package kafkalab.subscribe.experiments.rebalances;

import java.util.Collection;
import kafkalab.support.history.Recorder;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.common.TopicPartition;

/** Tells the history of each call too. It hears of a revoke last, since the member may commit until then. */
public record RecordedListener(ConsumerRebalanceListener listener, Recorder member)
        implements ConsumerRebalanceListener {
    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        member.onPartitionsAssigned(partitions);
        listener.onPartitionsAssigned(partitions);
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        listener.onPartitionsRevoked(partitions);
        member.onPartitionsRevoked(partitions);
    }

    @Override
    public void onPartitionsLost(Collection<TopicPartition> partitions) {
        member.onPartitionsLost(partitions);
        listener.onPartitionsLost(partitions);
    }
}
