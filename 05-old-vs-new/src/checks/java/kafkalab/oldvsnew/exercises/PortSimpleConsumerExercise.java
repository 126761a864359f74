package kafkalab.oldvsnew.exercises;

import static kafkalab.support.exercise.Feedback.require;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import kafkalab.support.Deadline;
import kafkalab.support.Lab;
import kafkalab.support.exercise.Answer;
import kafkalab.support.exercise.Exercise;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerInterceptor;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@Exercise(starter = PortSimpleConsumer.class)
public class PortSimpleConsumerExercise {
    public interface Replay {
        List<String> replay(Map<String, Object> config, TopicPartition partition, long from);
    }

    @Test
    @Order(1)
    void readsOnePartitionFromTheGivenOffset(Answer<Replay> answer, Lab lab) {
        TopicPartition partition = filled(lab, 8);
        lab.send(List.of(new ProducerRecord<>(partition.topic(), 0, null, "of another partition")));

        expect(
                "From offset 5 of 8 records",
                5,
                8,
                answer.create().replay(lab.settings().quick().text().toMap(), partition, 5));
        expect(
                "From the end",
                8,
                8,
                answer.create().replay(lab.settings().quick().text().toMap(), partition, 8));
    }

    @Test
    @Order(2)
    void readsMoreThanOnePollReturns(Answer<Replay> answer, Lab lab) {
        TopicPartition partition = filled(lab, 1200);

        expect(
                "From offset 0 of 1200 records",
                0,
                1200,
                answer.create().replay(lab.settings().quick().text().toMap(), partition, 0));
    }

    @Test
    @Order(3)
    void goesOnFromTheOldestRecordIfTheOffsetIsGone(Answer<Replay> answer, Lab lab) {
        TopicPartition partition = filled(lab, 8);
        var deletion = lab.admin().deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(4)));
        Deadline.get("records to be deleted", deletion.all());

        List<String> got = answer.create().replay(lab.settings().quick().text().toMap(), partition, 1);

        expect("From offset 1, with offsets 0-3 deleted", 4, 8, got);
    }

    @Test
    @Order(4)
    void stopsWhereTheLogEndedWhenItBegan(Answer<Replay> answer, Lab lab) {
        TopicPartition partition = filled(lab, 8);
        Map<String, Object> config = lab.settings().quick().text().toMap();
        config.put(ConsumerConfig.INTERCEPTOR_CLASSES_CONFIG, List.of(AfterFirstRecords.class));
        config.put(AfterFirstRecords.ACTION, (Runnable) () -> send(lab, partition, 8, 12));

        List<String> got = answer.create().replay(config, partition, 0);

        expect("With 8 records at the start, and 4 more sent during the replay", 0, 8, got);
    }

    @Test
    @Order(5)
    void goesOnAfterAnEmptyPoll(Answer<Replay> answer, Lab lab) {
        TopicPartition partition = filled(lab, LateRecords.RECORDS);
        Map<String, Object> config = lab.settings().quick().text().toMap();
        config.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 50);
        config.put(ConsumerConfig.INTERCEPTOR_CLASSES_CONFIG, List.of(LateRecords.class));

        List<String> got = answer.create().replay(config, partition, 0);

        // Only the end is asked for: late records lie behind the position, where a right answer may trim them.
        require(
                got.containsAll(values(LateRecords.RECORDS - 1, LateRecords.RECORDS)),
                "You stopped after an empty poll, and returned %s, of %d records.%n"
                        + "An empty poll says only that nothing has arrived yet.",
                brief(got),
                LateRecords.RECORDS);
    }

    /** Runs an action when a poll first returns records. */
    public static final class AfterFirstRecords implements ConsumerInterceptor<String, String> {
        static final String ACTION = "exercise.action";

        private Runnable action;

        @Override
        public void configure(Map<String, ?> config) {
            action = (Runnable) config.get(ACTION);
        }

        @Override
        public ConsumerRecords<String, String> onConsume(ConsumerRecords<String, String> records) {
            action.run();
            action = () -> {};
            return records;
        }

        @Override
        public void onCommit(Map<TopicPartition, OffsetAndMetadata> offsets) {}

        @Override
        public void close() {}
    }

    private static TopicPartition filled(Lab lab, int count) {
        TopicPartition partition = new TopicPartition(lab.topic("audit", 2), 1);
        send(lab, partition, 0, count);
        return partition;
    }

    private static void send(Lab lab, TopicPartition partition, int from, int to) {
        lab.send(values(from, to).stream()
                .map(value -> new ProducerRecord<String, String>(partition.topic(), partition.partition(), null, value))
                .toList());
    }

    private static List<String> values(int from, int to) {
        return IntStream.range(from, to).mapToObj(offset -> "entry-" + offset).toList();
    }

    private static void expect(String situation, int from, int to, List<String> got) {
        List<String> wanted = values(from, to);
        require(
                wanted.equals(got),
                "%s, the old job returns %s.%nYours returned %s.",
                situation,
                brief(wanted),
                brief(got));
    }

    private static String brief(List<String> values) {
        if (values == null || values.isEmpty()) {
            return "nothing";
        }
        return values.size() <= 5
                ? values.toString()
                : values.size() + " values, from " + values.get(0) + " to " + values.get(values.size() - 1);
    }
}
