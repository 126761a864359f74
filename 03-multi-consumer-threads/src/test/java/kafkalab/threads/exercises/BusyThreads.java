package kafkalab.threads.exercises;

import java.util.List;
import java.util.Map;

/**
 * A service reads several topics with one group, a consumer for each thread. It is too slow, and most of its threads do
 * nothing. The topics cannot be changed.
 *
 * <p>Choose the number of threads and the consumer settings so that as many threads as possible have work, and none is
 * idle.
 */
public class BusyThreads implements BusyThreadsExercise.Plan {
    /** The list holds the number of partitions of each topic. */
    @Override
    public int threads(List<Integer> topicSizes) {
        return 8;
    }

    /** Added to the service's other settings, which are Kafka's defaults as far as the group goes. */
    @Override
    public Map<String, Object> settings() {
        return Map.of();
    }
}
