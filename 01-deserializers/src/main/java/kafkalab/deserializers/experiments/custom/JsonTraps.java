package kafkalab.deserializers.experiments.custom;

import static java.nio.charset.StandardCharsets.UTF_8;
import static kafkalab.support.Polling.TIMEOUT;

import java.util.List;
import kafkalab.deserializers.JsonDeserializer;
import kafkalab.deserializers.Order;
import kafkalab.support.Experiment;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.Polling;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.Deserializer;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** Reads the same JSON records with Jackson's defaults and with {@link JsonDeserializer}. */
public final class JsonTraps implements Experiment<JsonTraps.Result> {
    private static final List<String> SAMPLES = List.of(
            "{\"id\":1,\"customer\":\"Ada\",\"cents\":1250,\"gift\":true}",
            "{\"id\":2,\"customer\":\"Bo\",\"cents\":12.99}",
            "{\"id\":3,\"customer\":false,\"cents\":100}",
            "{\"id\":4,\"customer\":\"Cy\",\"cents\":100,\"cents\":1}",
            "null");

    @Override
    public String name() {
        return "json";
    }

    @Override
    public String question() {
        return "An order's JSON says 12.99 where a long is expected. What does Jackson make of it?";
    }

    @Override
    public Result run(Lab lab) {
        String topic = lab.topic("json", 1);
        lab.send(SAMPLES.stream()
                .map(json -> new ProducerRecord<String, String>(topic, json))
                .toList());

        JsonMapper mapper = new JsonMapper();
        Deserializer<Order> plain = (name, data) -> mapper.readValue(data, Order.class);
        Deserializer<Order> strict = new JsonDeserializer<>(Order.class);
        try (var consumer = new KafkaConsumer<>(
                lab.consumerSettings().toMap(), new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            consumer.assign(List.of(new TopicPartition(topic, 0)));
            return new Result(Polling.toEnd(consumer, () -> consumer.poll(TIMEOUT)).stream()
                    .map(record ->
                            new Row(new String(record.value(), UTF_8), attempt(plain, record), attempt(strict, record)))
                    .toList());
        }
    }

    private static ValueOrError attempt(Deserializer<Order> deserializer, ConsumerRecord<?, byte[]> record) {
        try {
            return new ValueOrError(true, String.valueOf(deserializer.deserialize(record.topic(), record.value())));
        } catch (SerializationException | JacksonException e) {
            return new ValueOrError(false, String.valueOf(e.getMessage()));
        }
    }

    /** The value if the record was accepted, or else the error. */
    public record ValueOrError(boolean accepted, String text) {}

    /** One record, read both ways. */
    public record Row(String json, ValueOrError plain, ValueOrError strict) {}

    /** A row for each sample. */
    public record Result(List<Row> rows) implements Observation {
        @Override
        public void narrate(Narrator out) {
            Table table = new Table("step", "result");
            for (Row row : rows) {
                table.row("sent", row.json())
                        .row("  Jackson's defaults", row.plain().text())
                        .row("  JsonDeserializer", row.strict().text());
            }
            out.table(table);
            long guessed = rows.stream()
                    .filter(row -> row.plain().accepted() && !row.strict().accepted())
                    .count();
            out.answer(
                    "Of %d records, Jackson's defaults accepted %d that JsonDeserializer refused.",
                    rows.size(), guessed);
        }
    }
}
