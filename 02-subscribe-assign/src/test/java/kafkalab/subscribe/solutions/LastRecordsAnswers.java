package kafkalab.subscribe.solutions;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import kafkalab.subscribe.exercises.LastRecordsExercise;
import kafkalab.support.exercise.AlsoRight;
import kafkalab.support.exercise.Wrong;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;

final class LastRecordsAnswers {
    private LastRecordsAnswers() {}

    @AlsoRight
    public static class ReadsEverything implements LastRecordsExercise.Tail {
        @Override
        public List<String> read(Consumer<String, String> consumer, TopicPartition partition, int count) {
            consumer.assign(List.of(partition));
            consumer.seekToEnd(List.of(partition));
            long end = consumer.position(partition);
            consumer.seekToBeginning(List.of(partition));
            List<String> all = readUpTo(consumer, partition, end);
            return all.subList(Math.max(0, all.size() - count), all.size());
        }
    }

    @Wrong("Asked for the last 7")
    public static class StopsAfterOneBatch implements LastRecordsExercise.Tail {
        @Override
        public List<String> read(Consumer<String, String> consumer, TopicPartition partition, int count) {
            seekBack(consumer, partition, count);
            return readUpTo(consumer, partition, consumer.position(partition) + 1);
        }
    }

    @Wrong("you read from offset 7")
    public static class AssumesThatOffsetsStartAtZero implements LastRecordsExercise.Tail {
        @Override
        public List<String> read(Consumer<String, String> consumer, TopicPartition partition, int count) {
            return readUpTo(consumer, partition, seekBack(consumer, partition, count));
        }
    }

    @Wrong("stopped after an empty poll")
    public static class StopsAtAnEmptyPoll implements LastRecordsExercise.Tail {
        @Override
        public List<String> read(Consumer<String, String> consumer, TopicPartition partition, int count) {
            long end = seekBack(consumer, partition, count);
            long first = consumer.beginningOffsets(List.of(partition)).get(partition);
            consumer.seek(partition, Math.max(first, end - count));
            List<String> values = new ArrayList<>();
            ConsumerRecords<String, String> batch;
            do {
                batch = consumer.poll(Duration.ofSeconds(1));
                batch.forEach(record -> values.add(record.value()));
            } while (!batch.isEmpty());
            return values;
        }
    }

    private static long seekBack(Consumer<String, String> consumer, TopicPartition partition, int count) {
        consumer.assign(List.of(partition));
        long end = consumer.endOffsets(List.of(partition)).get(partition);
        consumer.seek(partition, Math.max(0, end - count));
        return end;
    }

    private static List<String> readUpTo(Consumer<String, String> consumer, TopicPartition partition, long end) {
        List<String> values = new ArrayList<>();
        while (consumer.position(partition) < end) {
            consumer.poll(Duration.ofMillis(100)).forEach(record -> values.add(record.value()));
        }
        return values;
    }
}
