package kafkalab.pool.exercises;

import java.util.Set;
import kafkalab.pool.exercises.NextOwnerExercise.Prediction;

/**
 * Predict what a stuck record leaves behind. One partition holds these records:
 *
 * <pre>
 * offset  0  1  2  3  4  5  6  7  8  9
 * key     a  b  c  a  b  c  d  b  d  a
 * </pre>
 *
 * <p>A pool with 16 workers and key ordering reads them. Its handler never returns from offset 4, and returns at once
 * from every other. When it can do no more the pool is closed, and gives up on offset 4. Then another consumer of the
 * same group takes over. Fill in the four answers. The check runs all this on a broker.
 */
public class NextOwner implements Prediction {
    /** The offsets that the first pool finishes. */
    @Override
    public Set<Integer> finished() {
        return Set.of();
    }

    /** The offset that the group has committed once the first pool has closed. */
    @Override
    public long committed() {
        return -1;
    }

    /** The offsets that the next owner reads if it is a plain KafkaConsumer. */
    @Override
    public Set<Integer> readByAPlainConsumer() {
        return Set.of();
    }

    /** The offsets that the next owner's handler is given if it is another pool. */
    @Override
    public Set<Integer> handledByAnotherPool() {
        return Set.of();
    }
}
