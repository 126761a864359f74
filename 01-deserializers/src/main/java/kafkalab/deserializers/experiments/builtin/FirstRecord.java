package kafkalab.deserializers.experiments.builtin;

import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.console.Narrator;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;

/** Sends one record, reads its bytes, and decodes them. */
public final class FirstRecord implements Experiment<FirstRecord.Result> {
    @Override
    public String name() {
        return "first-record";
    }

    @Override
    public String question() {
        return "A producer sends the text \"hello\". What does the consumer receive?";
    }

    @Override
    public Result run(Lab lab) {
        String topic = lab.topic("greetings", 1);
        lab.send(List.of(new ProducerRecord<>(topic, "hello")));

        Map<String, Object> config =
                lab.consumerSettings().group(lab.group("first")).toMap();

        try (var consumer = new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            consumer.subscribe(List.of(topic));
            Deadline deadline = Deadline.waitingFor("the first record");
            ConsumerRecords<byte[], byte[]> records = ConsumerRecords.empty();
            while (records.isEmpty()) {
                deadline.check();
                records = consumer.poll(Duration.ofMillis(100));
            }
            byte[] bytes = records.iterator().next().value();
            String text = new StringDeserializer().deserialize(topic, bytes);
            return new Result(bytes.length, HexFormat.ofDelimiter(" ").formatHex(bytes), text);
        }
    }

    /** The record's value, before and after decoding. */
    public record Result(int size, String hex, String text) implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.line("bytes:   %s", hex);
            out.line("decoded: %s", text);
            out.answer("%d bytes, with no type. StringDeserializer makes them \"%s\".", size, text);
        }
    }
}
