package kafkalab.pool.solutions;

import java.time.Duration;
import kafkalab.pool.exercises.PauseWhenFullExercise.Loop;
import kafkalab.pool.exercises.PauseWhenFullExercise.Workers;
import org.apache.kafka.clients.consumer.Consumer;

public class PauseWhenFull implements Loop {
    private boolean full;

    @Override
    public void turn(Consumer<String, String> consumer, Workers workers) {
        full = full ? workers.unfinished() > 50 : workers.unfinished() >= 100;
        // On every turn, and from the assignment as it is now: a new partition arrives unpaused.
        if (full) {
            consumer.pause(consumer.assignment());
        } else {
            consumer.resume(consumer.assignment());
        }
        consumer.poll(Duration.ofMillis(20)).forEach(workers::submit);
    }
}
