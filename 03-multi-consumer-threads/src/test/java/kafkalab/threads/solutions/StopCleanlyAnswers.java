package kafkalab.threads.solutions;

import java.time.Duration;
import java.util.Map;
import kafkalab.support.exercise.AlsoRight;
import kafkalab.support.exercise.Wrong;
import kafkalab.threads.exercises.StopCleanlyExercise;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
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
                    for (ConsumerRecord<String, String> record : poll()) {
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

        ConsumerRecords<String, String> poll() {
            return consumer.poll(timeout());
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

    @Wrong("commit as you go")
    public static class CommitsOnlyAtShutdown extends ShortPolls {
        @Override
        public void run(Consumer<String, String> consumer, StopCleanlyExercise.Handler handler) {
            this.consumer = consumer;
            ConsumerRecord<String, String> last = null;
            try (consumer) {
                while (!stopping) {
                    for (ConsumerRecord<String, String> record : poll()) {
                        if (!stopping) {
                            handler.handle(record);
                            last = record;
                        }
                    }
                }
                commit(last);
            }
        }
    }

    @Wrong("stopped after an empty poll")
    public static class EndsAtAnEmptyPoll extends ShortPolls {
        @Override
        ConsumerRecords<String, String> poll() {
            ConsumerRecords<String, String> batch = consumer.poll(Duration.ofSeconds(1));
            stopping |= batch.isEmpty();
            return batch;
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
