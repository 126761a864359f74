package kafkalab.threads.solutions;

import java.time.Duration;
import kafkalab.threads.exercises.SharedConsumerExercise;
import org.apache.kafka.clients.consumer.Consumer;

public class SharedConsumer implements SharedConsumerExercise.Service {
    /** Only the poll thread writes it. The number crosses threads, and the consumer never does. */
    private volatile long lastLag;

    @Override
    public void turn(Consumer<String, String> consumer, SharedConsumerExercise.Handler handler) {

        consumer.poll(Duration.ofMillis(100)).forEach(handler::handle);
        consumer.commitSync();
        lastLag = measure(consumer);
    }

    @Override
    public long lag() {
        return lastLag;
    }

    static long measure(Consumer<String, String> consumer) {
        long lag = 0;
        for (var end : consumer.endOffsets(consumer.assignment()).entrySet()) {
            lag += end.getValue() - consumer.position(end.getKey());
        }
        return lag;
    }
}
