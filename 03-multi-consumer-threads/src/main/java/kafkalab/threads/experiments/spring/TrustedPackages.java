package kafkalab.threads.experiments.spring;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import kafkalab.support.Experiment;
import kafkalab.support.Lab;
import kafkalab.support.LabException;
import kafkalab.support.Observation;
import kafkalab.support.Polling;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import kafkalab.threads.spring.Order;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RecordDeserializationException;
import org.springframework.kafka.support.serializer.JacksonJsonDeserializer;

/** Reads one record, whose header names a class, with three configurations of Spring's JSON deserializer. */
public final class TrustedPackages implements Experiment<TrustedPackages.Result> {
    @Override
    public String name() {
        return "trusted-packages";
    }

    @Override
    public String question() {
        return "With spring.json.trusted.packages=*, who decides which class a record becomes?";
    }

    @Override
    public Result run(Lab lab) {
        String topic = lab.topic("orders", 1);
        lab.send(List.of(namingAnotherClass(topic)));
        return new Result(
                read(lab, topic, Map.of()),
                read(lab, topic, Map.of("spring.json.trusted.packages", "*")),
                read(lab, topic, Map.of("spring.json.use.type.headers", "false")));
    }

    static ProducerRecord<String, String> namingAnotherClass(String topic) {
        var record = new ProducerRecord<String, String>(topic, 0, null, "{\"id\":4,\"item\":\"jam\"}");
        record.headers().add("__TypeId__", NotAnOrder.class.getName().getBytes(UTF_8));
        return record;
    }

    private static Object read(Lab lab, String topic, Map<String, String> setting) {
        Map<String, Object> config = lab.consumerSettings()
                .with(ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG, JacksonJsonDeserializer.class)
                .with("spring.json.value.default.type", Order.class.getName())
                .with(setting)
                .toMap();
        try (var consumer = new KafkaConsumer<String, Object>(config)) {
            consumer.assign(List.of(new TopicPartition(topic, 0)));
            return Polling.take(1, () -> consumer.poll(Polling.TIMEOUT)).get(0).value();
        } catch (RecordDeserializationException e) {
            // The rest of the message lists the packages, and then suggests trusting them all.
            return "an error: "
                    + String.valueOf(LabException.rootCause(e).getMessage()).replaceFirst(": .*", "");
        }
    }

    /** What the same record became under each configuration. */
    public record Result(Object byDefault, Object trusting, Object fixed) implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.table(new Table("the consumer asks for Order, with", "and gets")
                    .row("nothing else set", byDefault)
                    .row("spring.json.trusted.packages=*", trusting)
                    .row("spring.json.use.type.headers=false", fixed));
            if (trusting instanceof NotAnOrder) {
                out.answer("Whoever can write to the topic, with one header.");
            } else {
                out.answer("The header did not choose the class. The consumer got %s.", trusting);
            }
        }
    }
}
