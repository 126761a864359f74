package kafkalab.threads.solutions;

import java.util.List;
import kafkalab.support.exercise.AlsoRight;
import kafkalab.support.exercise.Wrong;

final class GroupSharesAnswers {
    private GroupSharesAnswers() {}

    @AlsoRight
    public static class InAnotherOrder extends GroupShares {
        @Override
        public List<Integer> withDefaults() {
            return List.of(2, 2, 4);
        }
    }

    @Wrong("withDefaults: the group did not split")
    public static class ExpectsAnEvenSplit extends GroupShares {
        @Override
        public List<Integer> withDefaults() {
            return withRoundRobin();
        }
    }

    @Wrong("withRoundRobin: the group did not split")
    public static class DealsEachTopicAlone extends GroupShares {
        @Override
        public List<Integer> withRoundRobin() {
            return withDefaults();
        }
    }
}
