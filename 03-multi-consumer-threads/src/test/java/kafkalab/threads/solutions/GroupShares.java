package kafkalab.threads.solutions;

import java.util.List;
import kafkalab.threads.exercises.GroupSharesExercise;

public class GroupShares implements GroupSharesExercise.Prediction {
    @Override
    public List<Integer> withDefaults() {
        return List.of(4, 2, 2); // Range splits each topic 2/1/1, and the same member is first both times.
    }

    @Override
    public List<Integer> withRoundRobin() {
        return List.of(3, 3, 2);
    }
}
