package kafkalab.threads.solutions;

import java.time.Duration;
import java.util.concurrent.Future;
import kafkalab.support.exercise.AlsoRight;
import kafkalab.support.exercise.Wrong;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;

final class SlowBatchAnswers {
    private SlowBatchAnswers() {}

    @AlsoRight
    public static class SeeksBack extends SlowBatch {
        @Override
        void awaitAndCommit(Consumer<String, String> consumer, Future<?> work) throws Exception {
            while (!work.isDone()) {
                ConsumerRecords<String, String> early = consumer.poll(Duration.ofMillis(20));
                early.partitions()
                        .forEach(partition -> consumer.seek(
                                partition, early.records(partition).get(0).offset()));
            }
            work.get();
            consumer.commitSync();
        }
    }

    @Wrong("The handler threw at offset 0")
    public static class TakesDoneForSucceeded extends SlowBatch {
        @Override
        void awaitAndCommit(Consumer<String, String> consumer, Future<?> work) {
            consumer.pause(consumer.assignment());
            while (!work.isDone()) {
                consumer.poll(Duration.ofMillis(20));
            }
            consumer.commitSync();
            consumer.resume(consumer.paused());
        }
    }

    @Wrong("committed but never processed")
    public static class PollsWithoutPausing extends SlowBatch {
        @Override
        void awaitAndCommit(Consumer<String, String> consumer, Future<?> work) {
            while (!work.isDone()) {
                consumer.poll(Duration.ofMillis(20));
            }
            consumer.commitSync();
        }
    }

    @Wrong("committed before the work was done")
    public static class CommitsOnHandOff extends SlowBatch {
        @Override
        void awaitAndCommit(Consumer<String, String> consumer, Future<?> work) throws Exception {
            consumer.commitSync();
            super.awaitAndCommit(consumer, work);
        }
    }
}
