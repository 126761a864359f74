package kafkalab.pool.exercises;

import java.util.Map;
import kafkalab.pool.exercises.CommitPointExercise.Progress;
import org.apache.kafka.common.TopicPartition;

/**
 * Workers finish records in any order. Work out what is safe to commit.
 *
 * <p>A partition's records are fetched in rising order. Its offsets can start anywhere, and can have gaps of any size.
 * Every call comes from one thread.
 */
public class CommitPoint implements Progress {
    /** A poll has returned this record. */
    @Override
    public void fetched(TopicPartition partition, long offset) {}

    /** A worker has finished this record. */
    @Override
    public void finished(TopicPartition partition, long offset) {}

    /**
     * For each partition that has had a record, the highest offset that could be committed now without losing one. It is
     * never more than one past the last fetched record. Calling this changes nothing.
     */
    @Override
    public Map<TopicPartition, Long> toCommit() {
        return Map.of();
    }
}
