package kafkalab.subscribe.exercises;

import static kafkalab.support.Polling.TIMEOUT;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Polling;
import kafkalab.support.exercise.Answer;
import kafkalab.support.exercise.Exercise;
import kafkalab.support.exercise.Feedback;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@Exercise(starter = MendPattern.class)
public class MendPatternExercise {
    /** Chooses what to subscribe to. */
    public interface OrderTopics {
        Pattern of(String shop);
    }

    @Test
    @Order(1)
    void everyRegionMatches(Answer<OrderTopics> answer) {
        for (String topic : List.of("acme.orders.eu", "acme.orders.us", "acme.orders.nz")) {
            Feedback.require(
                    answer.create().of("acme").matcher(topic).matches(), "The pattern for acme misses %s.", topic);
        }
    }

    @Test
    @Order(2)
    void nothingElseMatches(Answer<OrderTopics> answer) {
        refuse(
                answer,
                "acme",
                "acme.orders.eu.dead",
                "acme.orders.test",
                "acme.orders.v2",
                "acme.orders-eu",
                "acme-orders.eu",
                "big-acme.orders.eu");
        refuse(answer, "acme.co", "acme-co.orders.eu");
    }

    @Test
    @Order(3)
    void theConsumerAgrees(Answer<OrderTopics> answer, Lab lab) {
        lab.requireLabBroker("subscribes with a pattern that could match other topics");
        String shop = lab.topics().name("shop");
        Stream.of(".orders.eu", ".orders.eu.dead")
                .forEach(ending -> lab.topics().create(shop + ending, 1, Map.of()));
        try (var consumer = new KafkaConsumer<String, String>(lab.consumerSettings()
                .mode(GroupMode.CLASSIC_EAGER)
                .group(lab.group("shipping"))
                .toMap())) {
            consumer.subscribe(answer.create().of(shop));
            Polling.until(
                    "the pattern to match " + shop + ".orders.eu",
                    () -> !consumer.subscription().isEmpty(),
                    () -> consumer.poll(TIMEOUT));
            Feedback.require(
                    consumer.subscription().equals(Set.of(shop + ".orders.eu")),
                    "For the shop %s the consumer subscribed to %s.",
                    shop,
                    consumer.subscription());
        }
    }

    private static void refuse(Answer<OrderTopics> answer, String shop, String... topics) {
        for (String topic : topics) {
            Feedback.require(
                    !answer.create().of(shop).matcher(topic).matches(),
                    "The pattern for %s also matches %s.",
                    shop,
                    topic);
        }
    }
}
