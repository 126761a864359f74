package kafkalab.pool.solutions;

import java.time.Duration;
import java.util.Set;
import kafkalab.pool.exercises.PauseWhenFullExercise.Loop;
import kafkalab.pool.exercises.PauseWhenFullExercise.Workers;
import kafkalab.support.exercise.AlsoRight;
import kafkalab.support.exercise.Wrong;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;

public class PauseWhenFullAnswers {
    @Wrong("[0, 99, 100, 99] unfinished records")
    public static class HasOneThreshold implements Loop {
        @Override
        public void turn(Consumer<String, String> consumer, Workers workers) {
            consumer.resume(consumer.paused());
            if (workers.unfinished() >= 100) {
                consumer.pause(consumer.assignment());
            }
            consumer.poll(Duration.ofMillis(20)).forEach(workers::submit);
        }
    }

    @Wrong("could still fetch from partitions [2]")
    public static class PausesOnce implements Loop {
        private boolean paused;

        @Override
        public void turn(Consumer<String, String> consumer, Workers workers) {
            if (!paused && workers.unfinished() >= 100) {
                consumer.pause(consumer.assignment());
                paused = true;
            } else if (paused && workers.unfinished() <= 50) {
                consumer.resume(consumer.paused());
                paused = false;
            }
            consumer.poll(Duration.ofMillis(20)).forEach(workers::submit);
        }
    }

    @AlsoRight
    public static class CountsTheRoomLeft implements Loop {
        private int limit = 100;

        @Override
        public void turn(Consumer<String, String> consumer, Workers workers) {
            boolean hasRoom = workers.unfinished() < limit;
            limit = hasRoom ? 100 : 51;
            consumer.resume(consumer.paused());
            consumer.pause(hasRoom ? Set.of() : consumer.assignment());
            for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofSeconds(1))) {
                workers.submit(record);
            }
        }
    }
}
