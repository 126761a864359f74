package kafkalab.deserializers.experiments.custom;

import static kafkalab.support.Polling.TIMEOUT;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import kafkalab.deserializers.Order;
import kafkalab.deserializers.OrderDeserializer;
import kafkalab.deserializers.OrderSerializer;
import kafkalab.deserializers.experiments.Hex;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.Polling;
import kafkalab.support.console.Narrator;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Step 3 of a custom deserializer: name it in the consumer's settings. */
public record CustomFormat(GroupMode mode) implements Experiment<CustomFormat.Result> {
    @Override
    public String name() {
        return "custom-format";
    }

    @Override
    public String question() {
        return "What does it take to read a binary format of your own?";
    }

    @Override
    public Result run(Lab lab) {
        String topic = lab.topic("orders", 1);
        List<Order> sent = List.of(new Order(1, "Ada", 1250), new Order(2, "Bo", 300, Optional.of("TEA")));
        lab.send(
                new StringSerializer(),
                new OrderSerializer(),
                sent.stream()
                        .map(order -> new ProducerRecord<String, Order>(topic, order))
                        .toList());

        Map<String, Object> config = lab.consumerSettings()
                .mode(mode)
                .group(lab.group("custom"))
                .with(ConsumerConfig.KEY_DESERIALIZER_CLASS_CONFIG, StringDeserializer.class.getName())
                .with(ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG, OrderDeserializer.class.getName())
                .toMap();
        try (var consumer = new KafkaConsumer<String, Order>(config)) {
            consumer.subscribe(List.of(topic));
            return new Result(
                    sent,
                    Polling.take(sent.size(), () -> consumer.poll(TIMEOUT)).stream()
                            .map(ConsumerRecord::value)
                            .toList());
        }
    }

    /** The orders before and after their trip. */
    public record Result(List<Order> sent, List<Order> read) implements Observation {
        @Override
        public void narrate(Narrator out) {
            for (int i = 0; i < sent.size(); i++) {
                out.line("%s", Hex.show(new OrderSerializer().serialize("", sent.get(i))));
                out.line("  is %s", read.get(i));
            }
            out.answer(
                    "A format, a class and a setting. The %d orders came back %s.",
                    read.size(), read.equals(sent) ? "unchanged" : "changed");
        }
    }
}
