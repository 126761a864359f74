package kafkalab.threads.exercises;

import java.time.Duration;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * A poll loop that a shutdown hook stops. It takes too long to do so, and is killed.
 *
 * <p>Mend it. After {@link #stop}, the record being handled finishes and no other starts. An idle loop ends within a
 * second. When {@link #run} returns, exactly the handled records are committed and the consumer is closed. The last
 * commit must be one that you know the broker took, and not one that a wakeup cut short.
 *
 * <p>Until the stop, the loop goes on through empty polls, and commits what it has handled within a second: a process
 * that is killed gets no {@code stop}.
 */
public class StopCleanly implements StopCleanlyExercise.Loop {
    private volatile boolean stopping;

    /** The consumer has subscribed already, and auto-commit is off. */
    @Override
    public void run(Consumer<String, String> consumer, StopCleanlyExercise.Handler handler) {
        while (!stopping) {
            for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofMinutes(1))) {
                handler.handle(record);
            }
            consumer.commitSync();
        }
    }

    /** Called once, from another thread, while {@code run} is running. It does not wait for the loop to end. */
    @Override
    public void stop() {
        stopping = true;
    }
}
