package kafkalab.oldvsnew.solutions;

import java.util.List;
import kafkalab.oldvsnew.exercises.PredictReadersExercise;

public class PredictReaders implements PredictReadersExercise.Prediction {
    /** A's open transaction holds back everything behind it, whoever wrote it. */
    @Override
    public List<String> readCommittedAfterStep4() {
        return List.of("p1");
    }

    @Override
    public List<String> readCommittedAfterStep5() {
        return List.of("p1", "b1", "p2");
    }

    /** An abort removes nothing from the log. */
    @Override
    public List<String> byDefaultAfterStep5() {
        return List.of("p1", "a1", "b1", "p2");
    }

    /** Four records, B's commit marker and A's abort marker. */
    @Override
    public long endOffset() {
        return 6;
    }
}
