package kafkalab.deserializers.exercises;

import static kafkalab.deserializers.exercises.Bench.requireRefusal;
import static kafkalab.deserializers.exercises.Bench.requireValue;
import static kafkalab.support.exercise.Feedback.require;

import kafkalab.support.exercise.Answer;
import kafkalab.support.exercise.Exercise;
import org.apache.kafka.common.serialization.Deserializer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@Exercise(starter = SecondVersion.class)
public class SecondVersionExercise {
    private static final String DOLLARS = "02 00 00 00 00 00 00 04 e2 55 53 44";

    @Test
    @Order(1)
    void readsVersion2(Answer<Deserializer<Payment>> answer) {
        var payments = answer.create();
        requireValue(payments, "a version 2 payment", DOLLARS, new Payment(1250, "USD"));
        requireValue(
                payments,
                "an amount that needs 8 bytes",
                "02 00 00 00 01 00 00 00 00 4a 50 59",
                new Payment(1L << 32, "JPY"));
    }

    @Test
    @Order(2)
    void stillReadsVersion1(Answer<Deserializer<Payment>> answer) {
        var payments = answer.create();
        requireValue(payments, "a version 1 payment", "01 00 00 04 e2", new Payment(1250, "EUR"));
        requireValue(payments, "a version 2 payment", DOLLARS, new Payment(1250, "USD"));
        requireValue(
                payments, "a version 1 refund after a version 2 payment", "01 ff ff ff 9c", new Payment(-100, "EUR"));
        require(payments.deserialize("topic", null) == null, "Null must still give null.");
    }

    @Test
    @Order(3)
    void refusesVersionsThatItDoesNotKnow(Answer<Deserializer<Payment>> answer) {
        var payments = answer.create();
        requireRefusal(payments, "version 3, whose layout nobody knows yet", "03" + DOLLARS.substring(2));
        requireRefusal(payments, "version 0", "00 00 00 04 e2");
    }

    @Test
    @Order(4)
    void refusesDamagedPayments(Answer<Deserializer<Payment>> answer) {
        var payments = answer.create();
        requireRefusal(payments, "a record with no bytes", "");
        requireRefusal(payments, "version 1 cut short", "01 00 00 04");
        requireRefusal(payments, "version 1 with the length of version 2", "01" + DOLLARS.substring(2));
        requireRefusal(payments, "version 2 with the length of version 1", "02 00 00 04 e2");
        requireRefusal(payments, "a byte after the currency", DOLLARS + " 44");
        requireRefusal(payments, "the currency U$D", DOLLARS.replace("53", "24"));
        requireRefusal(payments, "the currency UsD", DOLLARS.replace("53", "73"));
    }
}
