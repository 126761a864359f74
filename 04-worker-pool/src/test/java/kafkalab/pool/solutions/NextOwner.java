package kafkalab.pool.solutions;

import java.util.Set;
import kafkalab.pool.exercises.NextOwnerExercise.Prediction;

public class NextOwner implements Prediction {
    /** Offset 7 has the stuck record's key, so it waits. */
    @Override
    public Set<Integer> finished() {
        return Set.of(0, 1, 2, 3, 5, 6, 8, 9);
    }

    /** A commit names the next record to read, which is the first unfinished one. */
    @Override
    public long committed() {
        return 4;
    }

    /** It knows only the offset. */
    @Override
    public Set<Integer> readByAPlainConsumer() {
        return Set.of(4, 5, 6, 7, 8, 9);
    }

    /** It fetches the same records, and skips those that the commit's metadata marks as finished. */
    @Override
    public Set<Integer> handledByAnotherPool() {
        return Set.of(4, 7);
    }
}
