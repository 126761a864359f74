package kafkalab.oldvsnew.solutions;

import java.util.List;
import java.util.function.Predicate;
import kafkalab.oldvsnew.exercises.PredictReadersExercise.Prediction;
import kafkalab.support.exercise.AlsoRight;
import kafkalab.support.exercise.Wrong;

public final class PredictReadersAnswers {
    private PredictReadersAnswers() {}

    /** Writes the log down, and derives each answer from it. */
    @AlsoRight
    public static class FromTheLog implements Prediction {
        private static final List<String> LOG = List.of("p1", "a1", "b1", "marker", "p2", "marker");

        @Override
        public List<String> readCommittedAfterStep4() {
            return LOG.subList(0, LOG.indexOf("a1"));
        }

        @Override
        public List<String> readCommittedAfterStep5() {
            return byDefaultAfterStep5().stream()
                    .filter(Predicate.not("a1"::equals))
                    .toList();
        }

        @Override
        public List<String> byDefaultAfterStep5() {
            return LOG.stream().filter(Predicate.not("marker"::equals)).toList();
        }

        @Override
        public long endOffset() {
            return LOG.size();
        }
    }

    @Wrong("For read_committed after step 4")
    public static class AnOpenTransactionHidesOnlyItself extends PredictReaders {
        @Override
        public List<String> readCommittedAfterStep4() {
            return readCommittedAfterStep5();
        }
    }

    @Wrong("For the default reader")
    public static class AnAbortDeletesRecords extends PredictReaders {
        @Override
        public List<String> byDefaultAfterStep5() {
            return readCommittedAfterStep5();
        }
    }

    @Wrong("On the broker it is higher")
    public static class MarkersTakeNoOffset extends PredictReaders {
        @Override
        public long endOffset() {
            return byDefaultAfterStep5().size();
        }
    }
}
