package kafkalab.threads.exercises;

import java.util.List;

/**
 * Each thread has its own consumer. All are in one group, and all subscribe to every topic. Predict how many partitions
 * each gets, as a list with a number for each thread, in any order. The check forms the groups and compares.
 */
public class GroupShares implements GroupSharesExercise.Prediction {
    /** Three threads, two topics of four partitions each, and Kafka's default settings. */
    @Override
    public List<Integer> withDefaults() {
        return List.of();
    }

    /** The same, with the RoundRobin assignor. */
    @Override
    public List<Integer> withRoundRobin() {
        return List.of();
    }
}
