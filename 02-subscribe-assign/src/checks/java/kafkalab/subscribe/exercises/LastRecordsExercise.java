package kafkalab.subscribe.exercises;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.SampleData;
import kafkalab.support.exercise.Answer;
import kafkalab.support.exercise.EmptyPolls;
import kafkalab.support.exercise.Exercise;
import kafkalab.support.exercise.Feedback;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@Exercise(starter = LastRecords.class)
public class LastRecordsExercise {
    /** Reads the end of a partition. */
    public interface Tail {
        List<String> read(Consumer<String, String> consumer, TopicPartition partition, int count);
    }

    @Test
    @Order(1)
    void theEndOfALongerPartition(Answer<Tail> answer, Lab lab) {
        TopicPartition partition = filled(lab, 12);
        expect(answer, lab, partition, 2, 10, 12);
        expect(answer, lab, partition, 7, 5, 12);
    }

    @Test
    @Order(2)
    void aPartitionWithTooFewRecords(Answer<Tail> answer, Lab lab) {
        expect(answer, lab, filled(lab, 2), 5, 0, 2);
        expect(answer, lab, filled(lab, 0), 5, 0, 0);
    }

    @Test
    @Order(3)
    void aPartitionWhoseOldRecordsAreGone(Answer<Tail> answer, Lab lab) {
        TopicPartition partition = filled(lab, 12);
        Deadline.get(
                "old records to be deleted",
                lab.admin()
                        .deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(9)))
                        .all());
        try {
            expect(answer, lab, partition, 5, 9, 12);
        } catch (OffsetOutOfRangeException e) {
            throw new AssertionError("Offsets 0-8 have been deleted, and 9-11 remain. Asked for the last 5, you read"
                    + " from offset " + e.offsetOutOfRangePartitions().get(partition)
                    + ", so poll threw OffsetOutOfRangeException.");
        }
    }

    private static TopicPartition filled(Lab lab, int records) {
        String topic = lab.topic("orders", 1);
        lab.send(SampleData.roundRobin(topic, 1, records));
        return new TopicPartition(topic, 0);
    }

    private static void expect(Answer<Tail> answer, Lab lab, TopicPartition partition, int count, int from, int to) {
        Map<String, Object> config = lab.consumerSettings()
                .mode(GroupMode.CLASSIC_EAGER)
                .with(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none")
                .with(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 3)
                .toMap();
        EmptyPolls emptyPolls = new EmptyPolls();
        try (var consumer = new KafkaConsumer<String, String>(config) {
            @Override
            public ConsumerRecords<String, String> poll(Duration timeout) {
                return emptyPolls.before(() -> super.poll(timeout));
            }
        }) {
            List<String> expected =
                    IntStream.range(from, to).mapToObj(n -> "order-" + n).toList();
            List<String> read = answer.create().read(consumer, partition, count);
            emptyPolls.requireNoEarlyStop(read.size(), expected.size());
            Feedback.require(
                    expected.equals(read),
                    "Asked for the last %d, you returned %s.%nThey are %s.",
                    count,
                    read,
                    expected);
        }
    }
}
