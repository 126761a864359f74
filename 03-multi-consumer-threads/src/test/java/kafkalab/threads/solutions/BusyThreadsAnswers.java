package kafkalab.threads.solutions;

import java.util.List;
import java.util.Map;
import kafkalab.support.exercise.AlsoRight;
import kafkalab.support.exercise.Wrong;
import org.apache.kafka.clients.consumer.ConsumerConfig;

final class BusyThreadsAnswers {
    private BusyThreadsAnswers() {}

    @AlsoRight
    public static class TheBrokerAssigns extends BusyThreads {
        @Override
        public Map<String, Object> settings() {
            return Map.of(ConsumerConfig.GROUP_PROTOCOL_CONFIG, "consumer");
        }
    }

    @Wrong("Those with 0 are idle")
    public static class KeepsRange extends BusyThreads {
        @Override
        public Map<String, Object> settings() {
            return Map.of();
        }
    }

    @Wrong("more threads could have work")
    public static class CountsOnlyTheLargestTopic extends BusyThreads {
        @Override
        public int threads(List<Integer> topicSizes) {
            return topicSizes.stream().max(Integer::compare).orElseThrow();
        }
    }
}
