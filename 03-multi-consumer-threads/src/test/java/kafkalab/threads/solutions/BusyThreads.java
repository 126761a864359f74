package kafkalab.threads.solutions;

import java.util.List;
import java.util.Map;
import kafkalab.threads.exercises.BusyThreadsExercise;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.RoundRobinAssignor;

public class BusyThreads implements BusyThreadsExercise.Plan {
    @Override
    public int threads(List<Integer> topicSizes) {
        return topicSizes.stream().mapToInt(Integer::intValue).sum();
    }

    @Override
    public Map<String, Object> settings() {
        return Map.of(ConsumerConfig.PARTITION_ASSIGNMENT_STRATEGY_CONFIG, RoundRobinAssignor.class.getName());
    }
}
