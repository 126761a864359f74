package kafkalab.pool.solutions;

import java.util.Collections;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import kafkalab.pool.exercises.NextOwnerExercise.Prediction;
import kafkalab.support.exercise.AlsoRight;
import kafkalab.support.exercise.Wrong;

public class NextOwnerAnswers {
    @Wrong("offset 7 was not one of them")
    public static class ForgetsTheKey extends NextOwner {
        @Override
        public Set<Integer> finished() {
            return Set.of(0, 1, 2, 3, 5, 6, 7, 8, 9);
        }
    }

    @Wrong("The group's commit is higher")
    public static class CommitsTheLastFinished extends NextOwner {
        @Override
        public long committed() {
            return 3;
        }
    }

    @Wrong("a plain consumer reads")
    public static class ThinksTheBrokerReadsTheMarks extends NextOwner {
        @Override
        public Set<Integer> readByAPlainConsumer() {
            return handledByAnotherPool();
        }
    }

    @AlsoRight
    public static class WorksItOut implements Prediction {
        private static final String KEYS = "abcabcdbda";

        @Override
        public Set<Integer> finished() {
            return offsets(offset -> !handledByAnotherPool().contains(offset));
        }

        @Override
        public long committed() {
            return Collections.min(handledByAnotherPool());
        }

        @Override
        public Set<Integer> readByAPlainConsumer() {
            return offsets(offset -> offset >= committed());
        }

        @Override
        public Set<Integer> handledByAnotherPool() {
            return offsets(offset -> offset >= 4 && KEYS.charAt(offset) == KEYS.charAt(4));
        }

        private static Set<Integer> offsets(Predicate<Integer> wanted) {
            return IntStream.range(0, KEYS.length()).boxed().filter(wanted).collect(Collectors.toSet());
        }
    }
}
