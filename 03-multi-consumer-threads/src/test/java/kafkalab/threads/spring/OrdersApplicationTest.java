package kafkalab.threads.spring;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import kafkalab.support.Deadline;
import kafkalab.support.Lab;
import kafkalab.support.junit.LabTest;
import kafkalab.threads.experiments.spring.RunningApplication;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.springframework.kafka.annotation.KafkaListener;

@LabTest
class OrdersApplicationTest {
    private static final String TEA = "{\"id\":1,\"item\":\"tea\"}";

    @Test
    void aTombstoneDeletesItsOrderAndTheTextNullDoesNot(Lab lab) {
        String topic = withDeadLetterTopic(lab);
        lab.send(List.of(
                new ProducerRecord<>(topic, "1", TEA),
                new ProducerRecord<>(topic, "2", "{\"id\":2,\"item\":\"jam\"}"),
                new ProducerRecord<>(topic, "1", null),
                new ProducerRecord<>(topic, "2", "null"),
                new ProducerRecord<>(topic, "2", "")));

        try (var application = RunningApplication.start(lab, topic)) {
            application.awaitCommit(5);

            assertThat(application.deadLetters()).containsExactly("null", "");
            assertThat(application.orders()).containsExactly(new Order(2, "jam"));
        }
    }

    @Test
    void anOrderOnWhichAListenerThrowsClassCastExceptionBecomesADeadLetter(Lab lab) {
        String topic = withDeadLetterTopic(lab);
        lab.send(List.of(new ProducerRecord<>(topic, "1", TEA)));

        try (var application = RunningApplication.start(lab, topic, FaultyListener.class)) {
            String group = application.group() + "-faulty";
            Deadline.until("the commit", () -> lab.groups().committed(group).containsValue(1L));

            assertThat(application.deadLetters()).containsExactly(TEA);
        }
    }

    /** Spring retries no listener that throws this. */
    static final class FaultyListener {
        @KafkaListener(topics = "${orders.topic}", groupId = "${spring.kafka.consumer.group-id}-faulty")
        @SuppressWarnings("DoNotCallSuggester") // Spring calls it.
        void onOrder(Order order) {
            throw new ClassCastException("a bug in the listener");
        }
    }

    private static String withDeadLetterTopic(Lab lab) {
        lab.requireLabBroker("leaves a second group behind");
        String topic = lab.topic("orders", 1);
        lab.topics().create(topic + "-dlt", 1, Map.of());
        return topic;
    }
}
