package kafkalab.threads.exercises;

import java.util.List;
import java.util.Map;
import kafkalab.support.Lab;
import kafkalab.support.exercise.Answer;
import kafkalab.support.exercise.Exercise;
import kafkalab.support.exercise.Feedback;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@Exercise(starter = BusyThreads.class)
public class BusyThreadsExercise {
    /** How to run the group. */
    public interface Plan {
        int threads(List<Integer> topicSizes);

        Map<String, Object> settings();
    }

    @Test
    @Order(1)
    void threeSmallTopics(Answer<Plan> answer, Lab lab) {
        check(answer.create(), lab, List.of(2, 2, 1));
    }

    @Test
    @Order(2)
    void otherTopics(Answer<Plan> answer, Lab lab) {
        check(answer.create(), lab, List.of(1, 2));
    }

    private static void check(Plan plan, Lab lab, List<Integer> topicSizes) {
        int threads = plan.threads(topicSizes);
        Feedback.require(
                threads >= 1 && threads <= 20, "The check starts 1 to 20 threads, and you asked for %d.", threads);
        List<Integer> shares = GroupFixtures.shares(lab, topicSizes, threads, plan.settings());
        String outcome = "On topics of " + topicSizes + " partitions, your " + threads + " threads got " + shares + ".";
        Feedback.require(!shares.contains(0), "%s%nThose with 0 are idle.", outcome);
        Feedback.require(shares.get(0) == 1, "%s%nNone is idle, but more threads could have work.", outcome);
    }
}
