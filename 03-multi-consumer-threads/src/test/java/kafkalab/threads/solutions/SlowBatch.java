package kafkalab.threads.solutions;

import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import kafkalab.threads.exercises.SlowBatchExercise;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;

public class SlowBatch implements SlowBatchExercise.Loop {
    @Override
    public void run(Consumer<String, String> consumer, SlowBatchExercise.Handler handler, BooleanSupplier stopping)
            throws Exception {
        ExecutorService worker = Executors.newSingleThreadExecutor();
        try {
            while (!stopping.getAsBoolean()) {
                ConsumerRecords<String, String> batch = consumer.poll(Duration.ofMillis(100));
                if (!batch.isEmpty()) {
                    awaitAndCommit(consumer, worker.submit(() -> batch.forEach(handler::handle)));
                }
            }
        } finally {
            worker.shutdownNow();
        }
    }

    void awaitAndCommit(Consumer<String, String> consumer, Future<?> work) throws Exception {
        consumer.pause(consumer.assignment());
        while (!work.isDone()) {
            consumer.poll(Duration.ofMillis(20)); // Returns nothing, and tells the group that this member is alive.
        }
        work.get(); // Throws if the handler did, so that nothing is committed.
        consumer.commitSync();
        consumer.resume(consumer.paused());
    }
}
