package kafkalab.pool.solutions;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import kafkalab.pool.exercises.CommitPointExercise.Progress;
import org.apache.kafka.common.TopicPartition;

public class CommitPoint implements Progress {
    private final Map<TopicPartition, NavigableSet<Long>> unfinished = new HashMap<>();
    private final Map<TopicPartition, Long> nextToFetch = new HashMap<>();

    @Override
    public void fetched(TopicPartition partition, long offset) {
        unfinished.computeIfAbsent(partition, unused -> new TreeSet<>()).add(offset);
        nextToFetch.put(partition, offset + 1);
    }

    @Override
    public void finished(TopicPartition partition, long offset) {
        unfinished.get(partition).remove(offset);
    }

    @Override
    public Map<TopicPartition, Long> toCommit() {
        Map<TopicPartition, Long> commits = new HashMap<>(nextToFetch);
        unfinished.forEach((partition, offsets) -> {
            if (!offsets.isEmpty()) {
                commits.put(partition, offsets.first());
            }
        });
        return commits;
    }
}
