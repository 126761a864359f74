package kafkalab.pool.exercises;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import kafkalab.pool.exercises.KeyOrderExercise.Dispatcher;

/**
 * This class hands jobs to workers so that each key's jobs run in order. It has three bugs. Repair it.
 *
 * <ul>
 *   <li>Jobs whose keys have the same bytes run one at a time, in the order submitted.
 *   <li>No job waits for a job of another key, and a job with a null key waits for none.
 *   <li>A key whose jobs are all done takes no memory.
 * </ul>
 *
 * <p>One thread calls {@code submit}, always with the same workers. Jobs do not throw. No worker may be kept waiting
 * for another job.
 */
public class KeyOrder implements Dispatcher {
    private static final Object NO_KEY = new Object();

    /** The newest job of each key. */
    private final Map<Object, CompletableFuture<Void>> lastJobs = new ConcurrentHashMap<>();

    @Override
    public void submit(byte[] key, Runnable job, Executor workers) {
        Object id = key == null ? NO_KEY : key;
        CompletableFuture<Void> previous = lastJobs.getOrDefault(id, CompletableFuture.completedFuture(null));
        CompletableFuture<Void> next = previous.thenRunAsync(job, workers);
        lastJobs.put(id, next);
        var unused = next.thenRun(() -> lastJobs.remove(id));
    }

    /** How many keys are in memory now. */
    @Override
    public int keysHeld() {
        return lastJobs.size();
    }
}
