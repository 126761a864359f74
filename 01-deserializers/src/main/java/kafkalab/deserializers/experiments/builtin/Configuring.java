package kafkalab.deserializers.experiments.builtin;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static kafkalab.support.Polling.TIMEOUT;

import java.util.List;
import java.util.Map;
import kafkalab.support.ConsumerSettings;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.Polling;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.IntegerDeserializer;
import org.apache.kafka.common.serialization.IntegerSerializer;
import org.apache.kafka.common.serialization.StringDeserializer;

/** Gives a consumer its deserializers by class name, by instance, and not at all. */
public record Configuring(GroupMode mode) implements Experiment<Configuring.Result> {
    @Override
    public String name() {
        return "configuring";
    }

    @Override
    public String question() {
        return "Does it matter whether you give a deserializer by class name or as an instance?";
    }

    @Override
    public Result run(Lab lab) {
        String topic = lab.topic("utf-16", 1);
        lab.send(
                new IntegerSerializer(),
                new ByteArraySerializer(),
                List.of(new ProducerRecord<>(topic, 7, "hi".getBytes(UTF_16BE))));

        Map<String, Object> named = settings(lab)
                .with(ConsumerConfig.KEY_DESERIALIZER_CLASS_CONFIG, IntegerDeserializer.class.getName())
                .with(ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG, StringDeserializer.class.getName())
                .toMap();
        String byName = first(new KafkaConsumer<>(named), topic);
        Map<String, Object> unnamed = settings(lab).toMap();
        String byInstance =
                first(new KafkaConsumer<>(unnamed, new IntegerDeserializer(), new StringDeserializer()), topic);

        try {
            return new Result(byName, byInstance, first(new KafkaConsumer<>(unnamed), topic));
        } catch (ConfigException e) {
            return new Result(byName, byInstance, "ConfigException: " + e.getMessage());
        }
    }

    private ConsumerSettings settings(Lab lab) {
        return lab.settings()
                .quick()
                .fromTheStart()
                .mode(mode)
                .group(lab.group("configuring"))
                .with("value.deserializer.encoding", "UTF-16BE");
    }

    private static String first(KafkaConsumer<Integer, String> consumer, String topic) {
        try (consumer) {
            consumer.subscribe(List.of(topic));
            ConsumerRecord<Integer, String> record =
                    Polling.nextBatch(() -> consumer.poll(TIMEOUT)).get(0);
            return "key " + record.key() + ", value " + record.value();
        }
    }

    /** What each consumer made of the same record. */
    public record Result(String byName, String byInstance, String withNone) implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.line("The value is \"hi\" in UTF-16, and each consumer has value.deserializer.encoding=UTF-16BE.");
            out.table(new Table("given", "result")
                    .row("by name", byName)
                    .row("by instance", byInstance)
                    .row("not at all", withNone));
            out.answer(
                    "%s",
                    byName.equals(byInstance)
                            ? "No: both read the same."
                            : "Yes: the setting reached only the deserializer that Kafka created.");
        }
    }
}
