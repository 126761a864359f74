package kafkalab.deserializers.exercises;

import static kafkalab.deserializers.exercises.Bench.requireRefusal;
import static kafkalab.deserializers.exercises.Bench.requireValue;
import static kafkalab.support.exercise.Feedback.require;

import kafkalab.support.exercise.Answer;
import kafkalab.support.exercise.Exercise;
import org.apache.kafka.common.serialization.Deserializer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@Exercise(starter = SensorReadings.class)
public class SensorReadingsExercise {
    @Test
    @Order(1)
    void readsTheExample(Answer<Deserializer<Reading>> answer) {
        requireValue(answer.create(), "the example", "07 00 d7 00 03 6c 61 62", new Reading(7, 215, "lab"));
    }

    @Test
    @Order(2)
    void readsTheWholeRangeOfEachField(Answer<Deserializer<Reading>> answer) {
        var readings = answer.create();
        requireValue(readings, "a frost", "07 00 f1 ff 01 61", new Reading(7, -15, "a"));
        requireValue(readings, "a sensor above 32,767", "40 9c 01 00 01 61", new Reading(40_000, 1, "a"));
        requireValue(readings, "a place with no name", "07 00 01 00 00", new Reading(7, 1, ""));
        requireValue(readings, "a place with an accent", "07 00 01 00 05 63 61 66 c3 a9", new Reading(7, 1, "café"));
        requireValue(
                readings,
                "a place of 128 bytes",
                "07 00 01 00 80 " + "61".repeat(128),
                new Reading(7, 1, "a".repeat(128)));
    }

    @Test
    @Order(3)
    void refusesWhatIsNotOneReading(Answer<Deserializer<Reading>> answer) {
        var readings = answer.create();
        requireRefusal(readings, "a record with no bytes", "");
        requireRefusal(readings, "a record that ends before the length", "07 00 d7 00");
        requireRefusal(readings, "a place that is cut short", "07 00 d7 00 03 6c 61");
        requireRefusal(readings, "a byte after the place", "07 00 d7 00 03 6c 61 62 00");
        requireRefusal(readings, "a place that is not UTF-8", "07 00 d7 00 04 63 61 66 e9");
    }

    @Test
    @Order(4)
    void returnsNullForNull(Answer<Deserializer<Reading>> answer) {
        Reading read = answer.create().deserialize("topic", null);
        require(read == null, "Null must give null, and it gave %s.", read);
    }
}
