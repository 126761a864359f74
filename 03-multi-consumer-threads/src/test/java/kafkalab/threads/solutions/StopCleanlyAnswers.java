package kafkalab.threads.solutions;

import java.time.Duration;
import java.util.Map;
import kafkalab.support.exercise.AlsoRight;
import kafkalab.support.exercise.Wrong;
import kafkalab.threads.exercises.StopCleanlyExercise;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.WakeupException;

final class StopCleanlyAnswers {
    private StopCleanlyAnswers() {}

    @AlsoRight
    public static class ShortPolls implements StopCleanlyExercise.Loop {
        volatile boolean stopping;
        volatile Consumer<String, String> consumer;

        @Override
        public void run(Consumer<String, String> consumer, StopCleanlyExercise.Handler handler) {
            this.consumer = consumer;
            try (consumer) {
                while (!stopping) {
                    for (ConsumerRecord<String, String> record : consumer.poll(timeout())) {
                        if (!stopping) {
                            handler.handle(record);
                            commit(record);
                        }
                    }
                }
            } catch (WakeupException e) {
                // Only the wrong answer below wakes this loop.
            }
        }

        Duration timeout() {
            return Duration.ofMillis(100);
        }

        void commit(ConsumerRecord<String, String> record) {
            consumer.commitSync(Map.of(
                    new TopicPartition(record.topic(), record.partition()),
                    new OffsetAndMetadata(record.offset() + 1)));
        }

        @Override
        public void stop() {
            stopping = true;
        }
    }

    @Wrong("cut your last commitSync short")
    public static class LetsTheWakeupHitTheCommit extends ShortPolls {
        @Override
        public void stop() {
            super.stop();
            consumer.wakeup();
        }
    }

    @Wrong("committed but never handled")
    public static class CommitsTheWholeBatch extends ShortPolls {
        @Override
        void commit(ConsumerRecord<String, String> record) {
            consumer.commitSync();
        }
    }

    @Wrong("during an idle poll")
    public static class OnlySetsTheFlag extends ShortPolls {
        @Override
        Duration timeout() {
            return Duration.ofMinutes(1);
        }
    }
}
