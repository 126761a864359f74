package kafkalab.threads.solutions;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import kafkalab.support.exercise.AlsoRight;
import kafkalab.support.exercise.Wrong;
import kafkalab.threads.exercises.SharedConsumerExercise;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;

final class SharedConsumerAnswers {
    private SharedConsumerAnswers() {}

    @AlsoRight
    public static class CountsDown implements SharedConsumerExercise.Service {
        private final AtomicLong left = new AtomicLong();

        @Override
        public void turn(Consumer<String, String> consumer, SharedConsumerExercise.Handler handler) {
            ConsumerRecords<String, String> batch = consumer.poll(Duration.ofMillis(100));
            left.set(SharedConsumer.measure(consumer) + batch.count());
            for (ConsumerRecord<String, String> record : batch) {
                handler.handle(record);
                left.decrementAndGet();
            }
            consumer.commitSync();
        }

        @Override
        public long lag() {
            return left.get();
        }
    }

    @Wrong("lag() waited for it")
    public static class TakesALock extends SharedConsumer {
        @Override
        public synchronized void turn(Consumer<String, String> consumer, SharedConsumerExercise.Handler handler) {
            super.turn(consumer, handler);
        }

        @Override
        public synchronized long lag() {
            return super.lag();
        }
    }

    @Wrong("and lag() said")
    public static class MeasuresBeforeThePoll implements SharedConsumerExercise.Service {
        private volatile long lastLag;

        @Override
        public void turn(Consumer<String, String> consumer, SharedConsumerExercise.Handler handler) {
            lastLag = SharedConsumer.measure(consumer);
            consumer.poll(Duration.ofMillis(100)).forEach(handler::handle);
            consumer.commitSync();
        }

        @Override
        public long lag() {
            return lastLag;
        }
    }
}
