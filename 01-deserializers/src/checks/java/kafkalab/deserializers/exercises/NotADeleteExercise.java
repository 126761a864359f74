package kafkalab.deserializers.exercises;

import static java.nio.charset.StandardCharsets.UTF_8;
import static kafkalab.support.exercise.Feedback.require;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import kafkalab.deserializers.experiments.Hex;
import kafkalab.support.Lab;
import kafkalab.support.exercise.Answer;
import kafkalab.support.exercise.Exercise;
import org.apache.kafka.common.serialization.Deserializer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@Exercise(starter = NotADelete.class)
public class NotADeleteExercise {
    private static final List<String> BAD = List.of("", "null", " ", "7.5", "seven");

    @Test
    @Order(1)
    void readsCountsAndTombstones(Answer<Deserializer<Stock>> answer) {
        Bench.requireValue(answer.create(), "the text 42", "34 32", new Stock.Count(42));
        Stock tombstone = answer.create().deserialize("stock", null);
        require(tombstone == null, "A null value removes the product, so it must give null. It gave %s.", tombstone);
    }

    @Test
    @Order(2)
    void aBadRecordIsNotADelete(Answer<Deserializer<Stock>> answer) {
        Deserializer<Stock> stock = answer.create();
        BAD.forEach(text -> requireUnreadable(text, stock.deserialize("stock", text.getBytes(UTF_8))));
    }

    @Test
    @Order(3)
    void aConsumerGetsTheSame(Answer<Deserializer<Stock>> answer, Lab lab) {
        byte[][] values = Stream.concat(BAD.stream(), Stream.of("42"))
                .map(text -> text.getBytes(UTF_8))
                .toArray(byte[][]::new);
        List<Stock> read = Bench.throughTheBroker(lab, answer.create(), values);

        Stock last = read.get(BAD.size());
        require(new Stock.Count(42).equals(last), "In a consumer, the text 42 gave %s.", last);
        for (int i = 0; i < BAD.size(); i++) {
            requireUnreadable(BAD.get(i), read.get(i));
        }
    }

    private static void requireUnreadable(String text, Stock read) {
        byte[] sent = text.getBytes(UTF_8);
        require(
                read != null,
                "The value \"%s\" (%d bytes) gave null, and so it removes the product.",
                text,
                sent.length);
        require(read instanceof Stock.Unreadable, "The value \"%s\" is no count, and it gave %s.", text, read);
        byte[] kept = ((Stock.Unreadable) read).original().get();
        require(
                Arrays.equals(kept, sent),
                "The value \"%s\" has %d bytes, and you kept %d that are not the same:\n%s",
                text,
                sent.length,
                kept.length,
                Hex.show(kept));
    }
}
