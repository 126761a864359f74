package kafkalab.deserializers.experiments.custom;

import static java.nio.charset.StandardCharsets.UTF_8;
import static kafkalab.support.Polling.TIMEOUT;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import kafkalab.deserializers.AnyOrderDeserializer;
import kafkalab.deserializers.Order;
import kafkalab.deserializers.OrderSerializer;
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
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Reads a topic that holds orders from four generations of producer. */
public final class TwoFormats implements Experiment<TwoFormats.Result> {
    @Override
    public String name() {
        return "two-formats";
    }

    @Override
    public String question() {
        return "The format changes, and the old records stay. Can one consumer read them all?";
    }

    @Override
    public Result run(Lab lab) {
        String topic = lab.topic("mixed", 1);
        Map<String, ProducerRecord<byte[], byte[]>> sent = new LinkedHashMap<>();
        sent.put("binary, version 1", binary(topic, new Order(1, "Ada", 100)));
        sent.put("binary, version 2", binary(topic, new Order(2, "Bo", 200, Optional.of("TEA"))));
        sent.put("JSON, no coupon", json(topic, "{\"id\":3,\"customer\":\"Cy\",\"cents\":300}"));
        sent.put(
                "JSON, a newer field",
                json(topic, "{\"id\":4,\"customer\":\"Di\",\"cents\":400,\"coupon\":\"TEA\",\"gift\":true}"));
        lab.send(new ByteArraySerializer(), new ByteArraySerializer(), List.copyOf(sent.values()));

        try (var consumer = new KafkaConsumer<>(
                lab.consumerSettings().toMap(), new ByteArrayDeserializer(), new AnyOrderDeserializer())) {
            consumer.assign(List.of(new TopicPartition(topic, 0)));
            var records = Polling.toEnd(consumer, () -> consumer.poll(TIMEOUT));
            return new Result(
                    List.copyOf(sent.keySet()),
                    records.stream().map(ConsumerRecord::value).toList());
        }
    }

    private static ProducerRecord<byte[], byte[]> binary(String topic, Order order) {
        return new ProducerRecord<>(topic, new OrderSerializer().serialize(topic, order));
    }

    private static ProducerRecord<byte[], byte[]> json(String topic, String json) {
        var record = new ProducerRecord<byte[], byte[]>(topic, json.getBytes(UTF_8));
        record.headers().add(AnyOrderDeserializer.FORMAT_HEADER, AnyOrderDeserializer.JSON.getBytes(UTF_8));
        return record;
    }

    /** How each order was written, and what was read. */
    public record Result(List<String> formats, List<Order> orders) implements Observation {
        @Override
        public void narrate(Narrator out) {
            Table table = new Table("written as", "read as");
            for (int i = 0; i < orders.size(); i++) {
                table.row(formats.get(i), orders.get(i));
            }
            out.table(table);
            out.answer("One deserializer read %d of the %d shapes.", orders.size(), formats.size());
        }
    }
}
