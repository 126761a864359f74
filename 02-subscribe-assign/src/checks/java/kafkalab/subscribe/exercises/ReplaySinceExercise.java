package kafkalab.subscribe.exercises;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.exercise.Answer;
import kafkalab.support.exercise.EmptyPolls;
import kafkalab.support.exercise.Exercise;
import kafkalab.support.exercise.Feedback;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@Exercise(starter = ReplaySince.class)
public class ReplaySinceExercise {
    /** Reads a topic from a time on. */
    public interface Replay {
        List<String> read(Consumer<String, String> consumer, String topic, Instant since);
    }

    /** Recent, so that retention leaves the records alone. */
    private final Instant since =
            Instant.ofEpochMilli(System.currentTimeMillis()).minusSeconds(600);

    @Test
    @Order(1)
    void everyPartitionIsReplayed(Answer<Replay> answer, Lab lab) {
        replay(answer, lab, List.of(List.of(-9, -5, 0, 4), List.of(-8, 2, 6, 7)));
    }

    @Test
    @Order(2)
    void aPartitionMayHaveNothingThatRecent(Answer<Replay> answer, Lab lab) {
        replay(answer, lab, List.of(List.of(-9, -5), List.of(-8, 3), List.of()));
    }

    @Test
    @Order(3)
    void timestampsNeedNotRise(Answer<Replay> answer, Lab lab) {
        replay(answer, lab, List.of(List.of(-9, 1, -2, 5)));
    }

    /** Each list is a partition, and each number a record's timestamp in seconds after {@link #since}. */
    private void replay(Answer<Replay> answer, Lab lab, List<List<Integer>> partitions) {
        String topic = lab.topic("orders", partitions.size());
        List<ProducerRecord<String, String>> records = new ArrayList<>();
        for (int partition = 0; partition < partitions.size(); partition++) {
            for (int second : partitions.get(partition)) {
                records.add(new ProducerRecord<>(
                        topic, partition, since.plusSeconds(second).toEpochMilli(), null, "second " + second));
            }
        }
        lab.send(records);
        List<String> expected = records.stream()
                .filter(record -> record.timestamp() >= since.toEpochMilli())
                .map(ProducerRecord::value)
                .sorted()
                .toList();

        Map<String, Object> config = lab.consumerSettings()
                .mode(GroupMode.CLASSIC_EAGER)
                .with(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none")
                .with(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 2)
                .toMap();
        EmptyPolls emptyPolls = new EmptyPolls();
        try (var consumer = new KafkaConsumer<String, String>(config) {
            @Override
            public ConsumerRecords<String, String> poll(Duration timeout) {
                ConsumerRecords<String, String> batch = emptyPolls.before(() -> super.poll(timeout));
                batch.forEach(record -> Feedback.require(
                        record.offset() > 0, "You read partition %d from its beginning.", record.partition()));
                return batch;
            }
        }) {
            List<String> read = answer.create().read(consumer, topic, since).stream()
                    .sorted()
                    .toList();
            emptyPolls.requireNoEarlyStop(read.size(), expected.size());
            Feedback.require(
                    read.equals(expected),
                    "Counting from \"since\", the partitions hold records of these seconds: %s.%nYou returned %s.%nThe right answer is %s.",
                    partitions,
                    read,
                    expected);
        }
    }
}
