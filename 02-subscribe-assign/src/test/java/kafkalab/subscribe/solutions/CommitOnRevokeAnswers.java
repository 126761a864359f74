package kafkalab.subscribe.solutions;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kafkalab.subscribe.exercises.CommitOnRevokeExercise;
import kafkalab.support.exercise.AlsoRight;
import kafkalab.support.exercise.Wrong;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

final class CommitOnRevokeAnswers {
    private CommitOnRevokeAnswers() {}

    @AlsoRight
    public static class ABatchForEachPartition implements CommitOnRevokeExercise.BatchWriter {
        final Map<TopicPartition, List<ConsumerRecord<String, String>>> batches = new HashMap<>();
        Consumer<String, String> consumer;
        CommitOnRevokeExercise.Database database;

        @Override
        public void open(Consumer<String, String> consumer, CommitOnRevokeExercise.Database database) {
            this.consumer = consumer;
            this.database = database;
        }

        @Override
        public void add(ConsumerRecord<String, String> record) {
            TopicPartition partition = new TopicPartition(record.topic(), record.partition());
            batches.computeIfAbsent(partition, unused -> new ArrayList<>()).add(record);
            if (batches.get(partition).size() == 10) {
                flush(partition);
            }
        }

        void flush(TopicPartition partition) {
            List<ConsumerRecord<String, String>> batch = batches.remove(partition);
            if (batch != null) {
                database.write(batch);
                consumer.commitSync(Map.of(
                        partition,
                        new OffsetAndMetadata(batch.get(batch.size() - 1).offset() + 1)));
            }
        }

        @Override
        public void onPartitionsAssigned(Collection<TopicPartition> partitions) {}

        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
            partitions.forEach(this::flush);
        }

        @Override
        public void onPartitionsLost(Collection<TopicPartition> partitions) {
            partitions.forEach(batches::remove);
        }
    }

    @Wrong("committed before the work was done")
    public static class CommitsFirst extends CommitOnRevoke {
        private Consumer<String, String> consumer;

        @Override
        public void open(Consumer<String, String> consumer, CommitOnRevokeExercise.Database database) {
            super.open(consumer, database);
            this.consumer = consumer;
        }

        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
            consumer.commitSync();
            super.onPartitionsRevoked(partitions);
        }
    }

    @Wrong("written twice")
    public static class WritesWithoutCommitting extends ABatchForEachPartition {
        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
            batches.values().forEach(database::write);
            batches.clear();
        }
    }

    @Wrong("Partition 0 was lost")
    public static class TreatsLostAsRevoked extends CommitOnRevoke {
        @Override
        public void onPartitionsLost(Collection<TopicPartition> partitions) {
            onPartitionsRevoked(partitions);
        }
    }
}
