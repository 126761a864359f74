package kafkalab.deserializers.exercises;

import static java.nio.charset.StandardCharsets.UTF_8;
import static kafkalab.support.exercise.Feedback.require;

import java.util.stream.Stream;
import kafkalab.deserializers.exercises.Forecast.Outcome;
import kafkalab.deserializers.experiments.Hex;
import kafkalab.support.Lab;
import kafkalab.support.exercise.Answer;
import kafkalab.support.exercise.Exercise;
import org.apache.kafka.common.errors.RecordDeserializationException;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.FloatDeserializer;
import org.apache.kafka.common.serialization.IntegerDeserializer;
import org.apache.kafka.common.serialization.LongDeserializer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@Exercise(starter = Mismatches.class)
public class MismatchesExercise {
    private static final byte[] FORTY_TWO = Bench.bytes("00 00 00 2a");

    @Test
    @Order(1)
    void everyCaseHasAPrediction(Answer<Forecast> answer) {
        Forecast forecast = answer.create();
        long open = Stream.of(
                        forecast.integerReadAsLong(),
                        forecast.integerReadAsFloat(),
                        forecast.dateTextReadAsLong(),
                        forecast.emptyTextReadAsInteger(),
                        forecast.nullReadByADeserializerThatAlwaysThrows())
                .filter(outcome -> outcome == Outcome.UNDECIDED)
                .count();
        require(open == 0, "Still UNDECIDED: %d of the 5 predictions.", open);
    }

    @Test
    @Order(2)
    void theBrokerAgrees(Answer<Forecast> answer, Lab lab) {
        Forecast forecast = answer.create();
        Deserializer<Object> alwaysThrows = (topic, data) -> {
            throw new SerializationException("The deserializer was called");
        };
        tryOut(lab, "integerReadAsLong", forecast.integerReadAsLong(), FORTY_TWO, new LongDeserializer());
        tryOut(lab, "integerReadAsFloat", forecast.integerReadAsFloat(), FORTY_TWO, new FloatDeserializer());
        tryOut(
                lab,
                "dateTextReadAsLong",
                forecast.dateTextReadAsLong(),
                "20300131".getBytes(UTF_8),
                new LongDeserializer());
        tryOut(
                lab,
                "emptyTextReadAsInteger",
                forecast.emptyTextReadAsInteger(),
                new byte[0],
                new IntegerDeserializer());
        tryOut(
                lab,
                "nullReadByADeserializerThatAlwaysThrows",
                forecast.nullReadByADeserializerThatAlwaysThrows(),
                null,
                alwaysThrows);
    }

    private static void tryOut(Lab lab, String name, Outcome predicted, byte[] sent, Deserializer<?> deserializer) {
        Outcome seen;
        String detail;
        try {
            Object value = Bench.throughTheBroker(lab, deserializer, sent).get(0);
            seen = value == null ? Outcome.NULL_VALUE : Outcome.SOME_VALUE;
            detail = "the record arrived with the value " + value;
        } catch (RecordDeserializationException pill) {
            seen = Outcome.POLL_THROWS;
            detail = "poll threw: " + pill.getCause().getMessage();
        }
        require(
                predicted == seen,
                "%s: you predicted %s.\nOn the broker %s.\nThe bytes were: %s",
                name,
                predicted,
                detail,
                Hex.show(sent));
    }
}
