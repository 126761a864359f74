package kafkalab.deserializers.experiments.builtin;

import static kafkalab.support.Polling.TIMEOUT;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import kafkalab.deserializers.experiments.Hex;
import kafkalab.support.Experiment;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.Polling;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.BooleanDeserializer;
import org.apache.kafka.common.serialization.BooleanSerializer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;
import org.apache.kafka.common.serialization.ByteBufferSerializer;
import org.apache.kafka.common.serialization.BytesDeserializer;
import org.apache.kafka.common.serialization.BytesSerializer;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.DoubleDeserializer;
import org.apache.kafka.common.serialization.DoubleSerializer;
import org.apache.kafka.common.serialization.FloatDeserializer;
import org.apache.kafka.common.serialization.FloatSerializer;
import org.apache.kafka.common.serialization.IntegerDeserializer;
import org.apache.kafka.common.serialization.IntegerSerializer;
import org.apache.kafka.common.serialization.ListDeserializer;
import org.apache.kafka.common.serialization.ListSerializer;
import org.apache.kafka.common.serialization.LongDeserializer;
import org.apache.kafka.common.serialization.LongSerializer;
import org.apache.kafka.common.serialization.Serializer;
import org.apache.kafka.common.serialization.ShortDeserializer;
import org.apache.kafka.common.serialization.ShortSerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.serialization.UUIDDeserializer;
import org.apache.kafka.common.serialization.UUIDSerializer;
import org.apache.kafka.common.serialization.VoidDeserializer;
import org.apache.kafka.common.serialization.VoidSerializer;
import org.apache.kafka.common.utils.Bytes;
import org.jspecify.annotations.Nullable;

/** Writes one value with each of Kafka's serializers, and reads it back with a consumer that uses its counterpart. */
public final class BuiltIns implements Experiment<BuiltIns.Result> {
    @Override
    public String name() {
        return "built-ins";
    }

    @Override
    public String question() {
        return "Which deserializers come with Kafka, and what bytes does each expect?";
    }

    private record Sample<T>(
            Serializer<T> serializer,
            Deserializer<T> deserializer,
            @Nullable T value) {
        byte @Nullable [] bytes(String topic) {
            return serializer.serialize(topic, value);
        }
    }

    @SuppressWarnings("unchecked") // ListDeserializer takes the class of its list, and that is a raw type.
    private static List<Sample<?>> samples() {
        byte[] raw = {(byte) 0xca, (byte) 0xfe};
        return List.of(
                new Sample<>(new StringSerializer(), new StringDeserializer(), "hello"),
                new Sample<>(new ShortSerializer(), new ShortDeserializer(), (short) 42),
                new Sample<>(new IntegerSerializer(), new IntegerDeserializer(), 42),
                new Sample<>(new LongSerializer(), new LongDeserializer(), 42L),
                new Sample<>(new FloatSerializer(), new FloatDeserializer(), 1.5f),
                new Sample<>(new DoubleSerializer(), new DoubleDeserializer(), 1.5),
                new Sample<>(new BooleanSerializer(), new BooleanDeserializer(), true),
                new Sample<>(new UUIDSerializer(), new UUIDDeserializer(), new UUID(1, 2)),
                new Sample<>(new ByteArraySerializer(), new ByteArrayDeserializer(), raw),
                new Sample<>(new ByteBufferSerializer(), new ByteBufferDeserializer(), ByteBuffer.wrap(raw)),
                new Sample<>(new BytesSerializer(), new BytesDeserializer(), Bytes.wrap(raw)),
                new Sample<>(
                        new ListSerializer<>(new ShortSerializer()),
                        new ListDeserializer<>(ArrayList.class, new ShortDeserializer()),
                        List.of((short) 1, (short) 2)),
                new Sample<>(new VoidSerializer(), new VoidDeserializer(), null));
    }

    @Override
    public Result run(Lab lab) {
        String topic = lab.topic("built-ins", 1);
        List<Sample<?>> samples = samples();
        lab.send(
                new ByteArraySerializer(),
                new ByteArraySerializer(),
                samples.stream()
                        .map(sample -> new ProducerRecord<byte[], byte[]>(topic, sample.bytes(topic)))
                        .toList());

        Map<String, Object> config = lab.consumerSettings()
                .with(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 1) // The next record is of another type.
                .toMap();
        TopicPartition partition = new TopicPartition(topic, 0);
        List<Row> rows = new ArrayList<>();
        for (Sample<?> sample : samples) {
            try (var consumer = new KafkaConsumer<>(config, new VoidDeserializer(), sample.deserializer())) {
                consumer.assign(List.of(partition));
                consumer.seek(partition, rows.size());
                Object read =
                        Polling.nextBatch(() -> consumer.poll(TIMEOUT)).get(0).value();
                String name = sample.deserializer().getClass().getSimpleName();
                rows.add(new Row(name, Hex.show(sample.bytes(topic)), sample.value(), read));
            }
        }
        return new Result(rows);
    }

    /** One value's journey. */
    public record Row(
            String deserializer,
            String hex,
            @Nullable Object sent,
            @Nullable Object read) {}

    /** A row for each deserializer. */
    public record Result(List<Row> rows) implements Observation {
        @Override
        @SuppressWarnings("ByteBufferBackingArray") // This is the trap that the check warns of, shown on purpose.
        public void narrate(Narrator out) {
            Table table = new Table("deserializer", "value", "bytes");
            rows.forEach(row -> table.row(row.deserializer(), Hex.show(row.read()), row.hex()));
            out.table(table);
            for (Row row : rows) {
                if (row.read() instanceof ByteBuffer slice) {
                    out.line(
                            "The ByteBuffer is a window of %d bytes on a fetch buffer of %d, so do not use its array().",
                            slice.remaining(), slice.array().length);
                }
            }
            long intact = rows.stream()
                    .filter(row -> Objects.deepEquals(row.sent(), row.read()))
                    .count();
            out.answer("%d deserializers, and %d gave back what their serializer was given.", rows.size(), intact);
        }
    }
}
