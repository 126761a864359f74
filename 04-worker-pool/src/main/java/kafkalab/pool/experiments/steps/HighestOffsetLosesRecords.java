package kafkalab.pool.experiments.steps;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/**
 * Step 2, broken. Only finished offsets are committed, which sounds safe. But a commit of n says that everything below
 * n is done, and the highest finished offset says nothing about those below it.
 */
final class HighestOffsetLosesRecords extends ExecutorLoop {
    /** The highest offset that a worker has reported since the last commit. */
    private final Map<TopicPartition, Long> highest = new ConcurrentHashMap<>();

    HighestOffsetLosesRecords(Setup setup) {
        super(setup, /* autoCommit= */ false);
    }

    @Override
    void turn() {
        for (ConsumerRecord<String, String> record : consumer.poll(POLL)) {
            var unused = workers.submit(() -> {
                handler.handle(record);
                return highest.merge(
                        new TopicPartition(record.topic(), record.partition()), record.offset(), Math::max);
            });
        }
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
        for (TopicPartition partition : List.copyOf(highest.keySet())) {
            Long finished = highest.remove(partition);
            if (finished != null) {
                offsets.put(partition, new OffsetAndMetadata(finished + 1));
            }
        }
        commit(offsets);
    }
}
