package kafkalab.deserializers.experiments.badrecords;

import static kafkalab.support.Polling.TIMEOUT;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import kafkalab.deserializers.JsonDeserializer;
import kafkalab.deserializers.Order;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RecordDeserializationException;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.StringDeserializer;

/** Builds a table from a topic in which null means "delete this key", with two ways to treat a bad record. */
public final class Tombstones implements Experiment<Tombstones.Result> {
    @Override
    public String name() {
        return "tombstones";
    }

    @Override
    public String question() {
        return "A null value deletes its key. What if a deserializer returns null for bad records?";
    }

    @Override
    public Result run(Lab lab) {
        String topic = lab.topic("latest-orders", 1);
        List<ProducerRecord<String, String>> records = List.of(
                new ProducerRecord<>(topic, "ada", "{\"id\":1,\"customer\":\"Ada\",\"cents\":100}"),
                new ProducerRecord<>(topic, "bo", "{\"id\":2,\"customer\":\"Bo\",\"cents\":200}"),
                new ProducerRecord<>(topic, "ada", null),
                new ProducerRecord<>(topic, "bo", ""),
                new ProducerRecord<>(topic, "bo", "null"));
        lab.send(records);

        Deserializer<Order> strict = new JsonDeserializer<>(Order.class);
        Deserializer<Order> nullOnError = (name, data) -> {
            try {
                return strict.deserialize(name, data);
            } catch (SerializationException e) {
                return null; // The flaw: the application cannot tell this from a delete.
            }
        };
        TopicPartition partition = new TopicPartition(topic, 0);
        return new Result(
                replay(lab, partition, records.size(), strict), replay(lab, partition, records.size(), nullOnError));
    }

    private static Replay replay(Lab lab, TopicPartition partition, int end, Deserializer<Order> values) {
        Map<String, Order> table = new TreeMap<>();
        List<Long> deletes = new ArrayList<>();
        try (var consumer = new KafkaConsumer<>(lab.consumerSettings().toMap(), new StringDeserializer(), values)) {
            consumer.assign(List.of(partition));
            Deadline deadline = Deadline.waitingFor("the end of " + partition);
            while (consumer.position(partition) < end) {
                deadline.check();
                try {
                    for (ConsumerRecord<String, Order> record : consumer.poll(TIMEOUT)) {
                        if (record.value() == null) {
                            table.remove(record.key());
                            deletes.add(record.offset());
                        } else {
                            table.put(record.key(), record.value());
                        }
                    }
                } catch (RecordDeserializationException pill) {
                    consumer.seek(pill.topicPartition(), pill.offset() + 1);
                }
            }
        }
        return new Replay(deletes, List.copyOf(table.keySet()));
    }

    /** The offsets that acted as deletes, and the keys that remain. */
    public record Replay(List<Long> deletes, List<String> keys) {}

    /** The same topic through both deserializers. */
    public record Result(Replay strict, Replay nullOnError) implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.line("Offsets 0 and 1 set ada and bo, and 2 deletes ada. For bo, 3 is empty and 4 is the text null.");
            out.table(new Table("on a bad record", "deletes at offsets", "keys left")
                    .row("throw", strict.deletes(), strict.keys())
                    .row("return null", nullOnError.deletes(), nullOnError.keys()));
            out.answer(
                    "Returning null deleted %s, which no producer asked for.",
                    strict.keys().stream()
                            .filter(key -> !nullOnError.keys().contains(key))
                            .toList());
        }
    }
}
