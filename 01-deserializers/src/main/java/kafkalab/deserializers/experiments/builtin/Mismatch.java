package kafkalab.deserializers.experiments.builtin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static kafkalab.support.Polling.TIMEOUT;

import java.util.List;
import java.util.Objects;
import kafkalab.deserializers.experiments.Hex;
import kafkalab.support.Experiment;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.Polling;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RecordDeserializationException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.DoubleDeserializer;
import org.apache.kafka.common.serialization.IntegerDeserializer;
import org.apache.kafka.common.serialization.LongSerializer;
import org.apache.kafka.common.serialization.StringDeserializer;

/** Reads values with a deserializer that is not the counterpart of their serializer. */
public final class Mismatch implements Experiment<Mismatch.Result> {
    @Override
    public String name() {
        return "mismatch";
    }

    @Override
    public String question() {
        return "A producer sends the text \"1234\" and the consumer expects an Integer. Does it fail?";
    }

    @Override
    public Result run(Lab lab) {
        return new Result(List.of(
                attempt(lab, "text 12345", "12345".getBytes(UTF_8), new IntegerDeserializer()),
                attempt(lab, "text 1234", "1234".getBytes(UTF_8), new IntegerDeserializer()),
                attempt(lab, "long 1", new LongSerializer().serialize("", 1L), new DoubleDeserializer()),
                attempt(lab, "Latin-1 text", "café".getBytes(ISO_8859_1), new StringDeserializer())));
    }

    private static Row attempt(Lab lab, String sent, byte[] bytes, Deserializer<?> deserializer) {
        String topic = lab.topic("mismatch", 1);
        lab.send(new ByteArraySerializer(), new ByteArraySerializer(), List.of(new ProducerRecord<>(topic, bytes)));
        String name = deserializer.getClass().getSimpleName();
        try (var consumer =
                new KafkaConsumer<>(lab.consumerSettings().toMap(), new ByteArrayDeserializer(), deserializer)) {
            consumer.assign(List.of(new TopicPartition(topic, 0)));
            Object value =
                    Polling.nextBatch(() -> consumer.poll(TIMEOUT)).get(0).value();
            return new Row(sent, Hex.show(bytes), name, false, value.toString());
        } catch (RecordDeserializationException pill) { // The deserializer runs inside poll.
            return new Row(
                    sent,
                    Hex.show(bytes),
                    name,
                    true,
                    String.valueOf(Objects.requireNonNull(pill.getCause()).getMessage()));
        }
    }

    /** What came of one mismatch: the error if it failed, or else the wrong value. */
    public record Row(String sent, String hex, String deserializer, boolean failed, String outcome) {}

    /** A row for each mismatch. */
    public record Result(List<Row> rows) implements Observation {
        @Override
        public void narrate(Narrator out) {
            Table table = new Table("sent", "bytes", "read with", "result");
            rows.forEach(row -> table.row(
                    row.sent(), row.hex(), row.deserializer(), (row.failed() ? "fails: " : "") + row.outcome()));
            out.table(table);
            long silent = rows.stream().filter(row -> !row.failed()).count();
            out.answer("%d of %d mismatches gave a wrong value and no error.", silent, rows.size());
        }
    }
}
