package kafkalab.pool.solutions;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import kafkalab.pool.exercises.KeyOrderExercise.Dispatcher;

public class KeyOrder implements Dispatcher {
    /** The newest job of each key. Buffers are equal when their bytes are, and arrays are not. */
    private final Map<ByteBuffer, CompletableFuture<Void>> lastJobs = new ConcurrentHashMap<>();

    @Override
    public void submit(byte[] key, Runnable job, Executor workers) {
        if (key == null) {
            workers.execute(job);
            return;
        }
        ByteBuffer id = ByteBuffer.wrap(key);
        CompletableFuture<Void> previous = lastJobs.getOrDefault(id, CompletableFuture.completedFuture(null));
        CompletableFuture<Void> next = previous.thenRunAsync(job, workers);
        lastJobs.put(id, next);
        var unused = next.thenRun(() -> lastJobs.remove(id, next)); // Only if no newer job has come.
    }

    @Override
    public int keysHeld() {
        return lastJobs.size();
    }
}
