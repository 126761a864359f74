package kafkalab.subscribe.experiments.assigning;

import static kafkalab.support.Polling.TIMEOUT;

import java.util.List;
import java.util.Map;
import kafkalab.subscribe.experiments.TriedCall;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.Polling;
import kafkalab.support.SampleData;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InvalidGroupIdException;

/** Two consumers with no group pick the same partition by hand. */
public record Standalone(GroupMode mode) implements Experiment<Standalone.Result> {
    @Override
    public String name() {
        return "assign";
    }

    @Override
    public String question() {
        return "A and B have no group, and both assign themselves partition 0. Do they share it?";
    }

    @Override
    public Result run(Lab lab) {
        String topic = lab.topic("orders", 2);
        lab.send(SampleData.roundRobin(topic, 2, 10));

        Map<String, Object> config = lab.consumerSettings().mode(mode).toMap();
        try (var a = new KafkaConsumer<String, String>(config);
                var b = new KafkaConsumer<String, String>(config)) {
            a.assign(List.of(new TopicPartition(topic, 0)));
            b.assign(List.of(new TopicPartition(topic, 0)));
            return new Result(orders(a), orders(b), TriedCall.of(InvalidGroupIdException.class, a::commitSync));
        }
    }

    private static List<String> orders(KafkaConsumer<String, String> consumer) {
        return Polling.toEnd(consumer, () -> consumer.poll(TIMEOUT)).stream()
                .map(ConsumerRecord::value)
                .toList();
    }

    /** What each read, and how Kafka took a commit. */
    public record Result(List<String> a, List<String> b, TriedCall commit) implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.table(new Table("call", "result")
                    .row("A polls", a)
                    .row("B polls", b)
                    .row("A commits", commit));
            out.answer(
                    "%d of %d records went to both. With no group.id, a commit is %s.",
                    a.stream().filter(b::contains).count(), a.size(), commit.inAWord());
        }
    }
}
