package kafkalab.subscribe.exercises;

import static kafkalab.support.Polling.TIMEOUT;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import kafkalab.subscribe.experiments.SeveralConsumers;
import kafkalab.subscribe.experiments.rebalances.RecordedListener;
import kafkalab.support.ConsumerSettings;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.SampleData;
import kafkalab.support.exercise.Answer;
import kafkalab.support.exercise.Exercise;
import kafkalab.support.exercise.Feedback;
import kafkalab.support.history.History;
import kafkalab.support.history.Recorder;
import kafkalab.support.history.Verdict;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@Exercise(starter = CommitOnRevoke.class)
public class CommitOnRevokeExercise {
    /** Where orders end up. */
    public interface Database {
        void write(List<ConsumerRecord<String, String>> orders);
    }

    /** Everything but the poll loop. All calls come on the consumer's thread. */
    public interface BatchWriter extends ConsumerRebalanceListener {
        void open(Consumer<String, String> consumer, Database database);

        void add(ConsumerRecord<String, String> record);
    }

    @Test
    @Order(1)
    void aSecondInstanceStartsAndThenBothStop(Answer<BatchWriter> answer, Lab lab) {
        History history = lab.history("B joins while A holds four orders");
        String topic = lab.topic("orders", 2);
        ConsumerSettings settings =
                lab.consumerSettings().mode(GroupMode.CLASSIC_EAGER).group(lab.group("writers"));
        lab.send(SampleData.roundRobin(topic, 2, 14), history);
        BatchWriter writerA = answer.create();
        try (var a = join(writerA, history.member("A"), settings, topic)) {
            Runnable pollA = () -> a.poll(TIMEOUT).forEach(writerA::add);
            SeveralConsumers.toEnd(pollA, a);
            BatchWriter writerB = answer.create();
            try (var b = join(writerB, history.member("B"), settings, topic)) {
                Runnable pollBoth = () -> {
                    pollA.run();
                    b.poll(TIMEOUT).forEach(writerB::add);
                };
                SeveralConsumers.untilBalanced(2, pollBoth, a, b);
                lab.send(SampleData.roundRobin(topic, 2, 6), history);
                SeveralConsumers.toEnd(pollBoth, a, b);
            }
        }
        Verdict verdict = history.check();
        Feedback.requireClean(verdict);
        Feedback.require(
                verdict.replays() == 0,
                "%d orders were written twice, before a handover and after it.",
                verdict.replays());
    }

    @Test
    @Order(2)
    void anEvictedInstanceLetsGo(Answer<BatchWriter> answer) {
        TopicPartition lost = new TopicPartition("orders", 0);
        TopicPartition next = new TopicPartition("orders", 1);
        List<ConsumerRecord<String, String>> written = new ArrayList<>();
        MockConsumer<String, String> consumer = new MockConsumer<>("earliest");
        consumer.assign(List.of(lost, next));
        BatchWriter writer = answer.create();
        writer.open(consumer, written::addAll);

        writer.onPartitionsAssigned(List.of(lost));
        add(writer, lost, 3);
        Feedback.require(written.isEmpty(), "Orders were written before there were ten. Keep the batches.");
        writer.onPartitionsLost(List.of(lost));
        writer.onPartitionsAssigned(List.of(next));
        add(writer, next, 10);

        Feedback.require(
                written.stream().noneMatch(record -> record.partition() == 0),
                "Partition 0 was lost, and three of its orders were still written. Its new owner writes them too.");
        Feedback.require(
                consumer.committed(Set.of(lost)).get(lost) == null,
                "Partition 0 was lost, and you still committed for it.");
        Feedback.require(written.size() == 10, "After rejoining, ten orders came and %d were written.", written.size());
    }

    private static void add(BatchWriter writer, TopicPartition partition, int count) {
        for (int offset = 0; offset < count; offset++) {
            writer.add(new ConsumerRecord<>(partition.topic(), partition.partition(), offset, null, "order"));
        }
    }

    private static KafkaConsumer<String, String> join(
            BatchWriter writer, Recorder member, ConsumerSettings settings, String topic) {
        KafkaConsumer<String, String> consumer =
                new KafkaConsumer<>(settings.with(member.commitRecording()).toMap());
        writer.open(consumer, orders -> orders.forEach(member::processed));
        consumer.subscribe(List.of(topic), new RecordedListener(writer, member));
        return consumer;
    }
}
