package kafkalab.oldvsnew.exercises;

import java.util.List;

/**
 * Three producers write to one empty partition, in this order:
 *
 * <pre>
 * 1. P, which uses no transactions, sends "p1".
 * 2. A begins a transaction and sends "a1".
 * 3. B begins a transaction, sends "b1" and commits.
 * 4. P sends "p2".
 * 5. A aborts.
 * </pre>
 *
 * <p>Each reader starts at the beginning and reads all that it can. Predict the values that it gets, in order. The
 * checks then try it on the broker.
 */
public class PredictReaders implements PredictReadersExercise.Prediction {
    /** A reader with {@code isolation.level=read_committed}, after step 4. */
    @Override
    public List<String> readCommittedAfterStep4() {
        return List.of();
    }

    /** The same kind of reader, after step 5. */
    @Override
    public List<String> readCommittedAfterStep5() {
        return List.of();
    }

    /** A reader with Kafka's default settings, after step 5. */
    @Override
    public List<String> byDefaultAfterStep5() {
        return List.of();
    }

    /** The offset that the next record will get, after step 5. */
    @Override
    public long endOffset() {
        return 0;
    }
}
