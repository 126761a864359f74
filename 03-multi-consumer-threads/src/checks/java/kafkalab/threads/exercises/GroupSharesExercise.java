package kafkalab.threads.exercises;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import kafkalab.support.Lab;
import kafkalab.support.exercise.Answer;
import kafkalab.support.exercise.Exercise;
import kafkalab.support.exercise.Feedback;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.RoundRobinAssignor;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@Exercise(starter = GroupShares.class)
public class GroupSharesExercise {
    /** Partitions for each thread. */
    public interface Prediction {
        List<Integer> withDefaults();

        List<Integer> withRoundRobin();
    }

    @Test
    @Order(1)
    void theDefaultAssignor(Answer<Prediction> answer, Lab lab) {
        compare("withDefaults", answer.create().withDefaults(), lab, Map.of());
    }

    @Test
    @Order(2)
    void roundRobin(Answer<Prediction> answer, Lab lab) {
        compare(
                "withRoundRobin",
                answer.create().withRoundRobin(),
                lab,
                Map.of(ConsumerConfig.PARTITION_ASSIGNMENT_STRATEGY_CONFIG, RoundRobinAssignor.class.getName()));
    }

    private static void compare(String question, List<Integer> predicted, Lab lab, Map<String, ?> settings) {
        Feedback.require(
                predicted.size() == 3, "%s: give three numbers, one for each thread, and not %s.", question, predicted);
        List<Integer> shares = GroupFixtures.shares(lab, List.of(4, 4), 3, settings);
        Feedback.require(
                predicted.stream().sorted(Comparator.reverseOrder()).toList().equals(shares),
                "%s: the group did not split its 8 partitions as %s. Does this assignor deal each topic alone, or all together?",
                question,
                predicted);
    }
}
