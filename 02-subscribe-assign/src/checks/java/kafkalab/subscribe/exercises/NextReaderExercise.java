package kafkalab.subscribe.exercises;

import static kafkalab.support.Polling.TIMEOUT;

import java.util.List;
import java.util.Map;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Polling;
import kafkalab.support.SampleData;
import kafkalab.support.exercise.Answer;
import kafkalab.support.exercise.Exercise;
import kafkalab.support.exercise.Feedback;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@Exercise(starter = NextReader.class)
public class NextReaderExercise {
    /** Three offsets. */
    public interface Prediction {
        long afterCommitWithNoArguments();

        long afterCommittingTheLastOffset();

        long withEarliestAfterACommit();
    }

    @Test
    @Order(1)
    void aCommitWithNoArguments(Answer<Prediction> answer, Lab lab) {
        long predicted = given("afterCommitWithNoArguments", answer.create().afterCommitWithNoArguments());
        long first = firstOffsetAfter(lab, (consumer, last) -> consumer.commitSync());
        Feedback.require(
                predicted == first,
                "afterCommitWithNoArguments: the next member did not start at %d. What does the consumer know of your progress through a batch?",
                predicted);
    }

    @Test
    @Order(2)
    void aCommitOfTheLastOffset(Answer<Prediction> answer, Lab lab) {
        long predicted = given("afterCommittingTheLastOffset", answer.create().afterCommittingTheLastOffset());
        long first = firstOffsetAfter(lab, (consumer, last) -> commit(consumer, last.offset()));
        Feedback.require(
                predicted == first,
                "afterCommittingTheLastOffset: the next member did not start at %d. Which record does a commit name?",
                predicted);
    }

    @Test
    @Order(3)
    void earliestAfterACommit(Answer<Prediction> answer, Lab lab) {
        long predicted = given("withEarliestAfterACommit", answer.create().withEarliestAfterACommit());
        long first = firstOffsetAfter(lab, (consumer, last) -> commit(consumer, 6));
        Feedback.require(
                predicted == first,
                "withEarliestAfterACommit: the new member did not start at %d. When does auto.offset.reset apply?",
                predicted);
    }

    private static long given(String question, long predicted) {
        Feedback.require(predicted != -1, "%s: replace -1 with the offset that you predict.", question);
        return predicted;
    }

    private interface Ending {
        void play(Consumer<String, String> consumer, ConsumerRecord<String, String> lastOfBatch);
    }

    private static void commit(Consumer<String, String> consumer, long offset) {
        consumer.commitSync(Map.of(consumer.assignment().iterator().next(), new OffsetAndMetadata(offset)));
    }

    private static long firstOffsetAfter(Lab lab, Ending ending) {
        String topic = lab.topic("orders", 1);
        lab.send(SampleData.roundRobin(topic, 1, 10));
        Map<String, Object> config = lab.consumerSettings()
                .mode(GroupMode.CLASSIC_EAGER)
                .group(lab.group("readers"))
                .with(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 4)
                .toMap();
        try (var first = new KafkaConsumer<String, String>(config)) {
            first.subscribe(List.of(topic));
            ending.play(first, Polling.nextBatch(() -> first.poll(TIMEOUT)).get(3));
        }
        try (var next = new KafkaConsumer<String, String>(config)) {
            next.subscribe(List.of(topic));
            return Polling.nextBatch(() -> next.poll(TIMEOUT)).get(0).offset();
        }
    }
}
