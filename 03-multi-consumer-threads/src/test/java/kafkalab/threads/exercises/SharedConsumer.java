package kafkalab.threads.exercises;

import java.time.Duration;
import org.apache.kafka.clients.consumer.Consumer;

/**
 * A service's poll thread calls {@link #turn} in a loop. Its web server calls {@link #lag} from other threads, for a
 * health page. Now and then the page fails, and so does the poll thread.
 *
 * <p>Mend it. {@code lag} must answer at once, whatever the poll thread is doing. It gives the number of records still
 * to be handled as of the end of the last turn, or 0 before the first.
 */
public class SharedConsumer implements SharedConsumerExercise.Service {
    private volatile Consumer<String, String> consumer;

    @Override
    public void turn(Consumer<String, String> consumer, SharedConsumerExercise.Handler handler) {
        this.consumer = consumer;
        consumer.poll(Duration.ofMillis(100)).forEach(handler::handle);
        consumer.commitSync();
    }

    @Override
    public long lag() {
        if (consumer == null) {
            return 0;
        }
        long lag = 0;
        for (var end : consumer.endOffsets(consumer.assignment()).entrySet()) {
            lag += end.getValue() - consumer.position(end.getKey());
        }
        return lag;
    }
}
