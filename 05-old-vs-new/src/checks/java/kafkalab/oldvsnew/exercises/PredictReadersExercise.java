package kafkalab.oldvsnew.exercises;

import static kafkalab.support.exercise.Feedback.require;

import java.util.List;
import kafkalab.oldvsnew.experiments.exactlyonce.TransactionalClients;
import kafkalab.support.Deadline;
import kafkalab.support.Lab;
import kafkalab.support.exercise.Answer;
import kafkalab.support.exercise.Exercise;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@Exercise(starter = PredictReaders.class, seconds = 10)
public class PredictReadersExercise {
    public interface Prediction {
        List<String> readCommittedAfterStep4();

        List<String> readCommittedAfterStep5();

        List<String> byDefaultAfterStep5();

        long endOffset();
    }

    @Test
    @Order(1)
    void theBrokerAgrees(Answer<Prediction> answer, Lab lab) {
        Prediction predicted = answer.create();
        TransactionalClients transactions = new TransactionalClients(lab);
        String topic = lab.topic("mixed", 1);
        TopicPartition partition = new TopicPartition(topic, 0);
        try (var a = transactions.producer(topic + "-a");
                var b = transactions.producer(topic + "-b")) {
            a.initTransactions();
            b.initTransactions();

            lab.send(List.of(new ProducerRecord<>(topic, "p1")));
            a.beginTransaction();
            Deadline.get("a1 to be written", a.send(new ProducerRecord<>(topic, "a1")));
            b.beginTransaction();
            Deadline.get("b1 to be written", b.send(new ProducerRecord<>(topic, "b1")));
            b.commitTransaction();
            transactions.awaitMarkers(topic + "-b");
            lab.send(List.of(new ProducerRecord<>(topic, "p2")));
            compare(
                    "read_committed after step 4",
                    predicted.readCommittedAfterStep4(),
                    transactions.read(partition, "read_committed"));

            a.abortTransaction();
            transactions.awaitMarkers(topic + "-a");
        }
        compare(
                "read_committed after step 5",
                predicted.readCommittedAfterStep5(),
                transactions.read(partition, "read_committed"));
        compare(
                "the default reader after step 5",
                predicted.byDefaultAfterStep5(),
                transactions.read(partition, ConsumerConfig.DEFAULT_ISOLATION_LEVEL));
        long end = lab.topics().endOffsets(topic, 1).get(partition);
        require(
                predicted.endOffset() == end,
                "You predicted end offset %d. On the broker it is %s.",
                predicted.endOffset(),
                end > predicted.endOffset() ? "higher" : "lower");
    }

    /** Says which way the prediction is off, and leaves the answer to the learner. */
    private static void compare(String reader, List<String> predicted, List<ConsumerRecord<String, String>> records) {
        List<String> seen = records.stream().map(ConsumerRecord::value).toList();
        String difference = seen.size() == predicted.size()
                ? "as many values, but other ones or in another order"
                : seen.size() > predicted.size() ? "more values" : "fewer values";
        require(
                seen.equals(predicted),
                "For %s you predicted %s.%nOn the broker it got %s.",
                reader,
                predicted,
                difference);
    }
}
