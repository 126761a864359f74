package kafkalab.subscribe.exercises;

import java.util.List;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;

/**
 * Return the values of the last {@code count} records of a partition, oldest first. If it holds fewer, return them all.
 * Old records may have been deleted. The offsets have no gaps.
 *
 * <p>The consumer is new and has no group. It has {@code auto.offset.reset=none}, so it never picks a position itself.
 * The check closes it. Its broker is slow: a poll may return only some of the records, or none although more
 * are to come.
 */
public class LastRecords implements LastRecordsExercise.Tail {
    @Override
    public List<String> read(Consumer<String, String> consumer, TopicPartition partition, int count) {
        return List.of();
    }
}
