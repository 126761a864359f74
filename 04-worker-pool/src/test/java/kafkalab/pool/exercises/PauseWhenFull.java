package kafkalab.pool.exercises;

import java.time.Duration;
import kafkalab.pool.exercises.PauseWhenFullExercise.Loop;
import kafkalab.pool.exercises.PauseWhenFullExercise.Workers;
import org.apache.kafka.clients.consumer.Consumer;

/**
 * This poll loop keeps its workers' queue short, and is thrown out of its group whenever they are slow. Repair it.
 *
 * <ul>
 *   <li>Every turn polls, and submits every record that it gets.
 *   <li>From a turn that begins with 100 or more unfinished records, no partition is fetched from.
 *   <li>That lasts until a turn begins with 50 or fewer. From then on every partition is fetched from again.
 *   <li>The consumer may gain and lose partitions at any time. It is already subscribed.
 * </ul>
 */
public class PauseWhenFull implements Loop {
    /** One turn of the loop. The check calls it over and over, on one thread. */
    @Override
    public void turn(Consumer<String, String> consumer, Workers workers) {
        if (workers.unfinished() < 100) {
            consumer.poll(Duration.ofMillis(20)).forEach(workers::submit);
        }
    }
}
