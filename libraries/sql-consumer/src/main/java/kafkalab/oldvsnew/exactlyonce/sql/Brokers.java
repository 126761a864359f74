package kafkalab.oldvsnew.exactlyonce.sql;

import java.util.Collection;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;

/** What a {@link SqlConsumer} asks the cluster, apart from records. */
interface Brokers extends AutoCloseable {
    String topicId(String topic);

    long beginning(TopicPartition partition);

    long end(TopicPartition partition);

    /** The offsets that the group has committed to Kafka. A partition with none is absent. */
    Map<TopicPartition, Long> committed(Collection<TopicPartition> partitions);

    @Override
    void close();
}
