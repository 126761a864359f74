package kafkalab.threads.exercises;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.consumer.Consumer;

/**
 * Each record starts a video encoding, which may take hours. This loop is evicted every time, and no value of
 * {@code max.poll.interval.ms} is both long enough and safe.
 *
 * <p>Rewrite it so that it keeps calling {@code poll} while a record is handled. Handle one record at a time, in order,
 * and skip none. Commit only finished work: if the handler throws, {@code run} may throw too. Return once
 * {@code stopping} is true (you may finish the batch first), and not at an empty poll. Leave no thread behind. The
 * consumer has subscribed already, no other member joins, and the check closes it.
 */
public class SlowBatch implements SlowBatchExercise.Loop {
    @Override
    public void run(Consumer<String, String> consumer, SlowBatchExercise.Handler handler, BooleanSupplier stopping)
            throws Exception {
        while (!stopping.getAsBoolean()) {
            consumer.poll(Duration.ofMillis(100)).forEach(handler::handle);
            consumer.commitSync();
        }
    }
}
