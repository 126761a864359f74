package kafkalab.pool.solutions;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import kafkalab.pool.exercises.CommitPointExercise.Progress;
import kafkalab.support.exercise.AlsoRight;
import kafkalab.support.exercise.Wrong;
import org.apache.kafka.common.TopicPartition;

public class CommitPointAnswers {
    @Wrong("nobody would read 0")
    public static class HighestFinished implements Progress {
        final Map<TopicPartition, Long> commits = new HashMap<>();

        @Override
        public void fetched(TopicPartition partition, long offset) {
            commits.putIfAbsent(partition, offset);
        }

        @Override
        public void finished(TopicPartition partition, long offset) {
            commits.merge(partition, offset + 1, Math::max);
        }

        @Override
        public Map<TopicPartition, Long> toCommit() {
            return commits;
        }
    }

    @Wrong("You would commit 1, but a higher offset is safe")
    public static class ExpectsNoGaps extends HighestFinished {
        private final Map<TopicPartition, Set<Long>> finished = new HashMap<>();

        @Override
        public void finished(TopicPartition partition, long offset) {
            Set<Long> offsets = finished.computeIfAbsent(partition, unused -> new HashSet<>());
            offsets.add(offset);
            while (offsets.remove(commits.get(partition))) {
                commits.merge(partition, 1L, Long::sum);
            }
        }
    }

    @AlsoRight
    public static class FlagsEveryRecord implements Progress {
        private final Map<TopicPartition, NavigableMap<Long, Boolean>> done = new HashMap<>();

        @Override
        public void fetched(TopicPartition partition, long offset) {
            done.computeIfAbsent(partition, unused -> new TreeMap<>()).put(offset, false);
        }

        @Override
        public void finished(TopicPartition partition, long offset) {
            NavigableMap<Long, Boolean> flags = done.get(partition);
            flags.put(offset, true);
        }

        @Override
        public Map<TopicPartition, Long> toCommit() {
            Map<TopicPartition, Long> commits = new HashMap<>();
            done.forEach((partition, flags) -> {
                while (flags.size() > 1 && flags.firstEntry().getValue()) {
                    flags.pollFirstEntry();
                }
                commits.put(partition, flags.firstKey() + (flags.firstEntry().getValue() ? 1 : 0));
            });
            return commits;
        }
    }
}
