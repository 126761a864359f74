package kafkalab.subscribe.experiments.model;

import static kafkalab.support.Polling.TIMEOUT;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kafkalab.subscribe.experiments.SeveralConsumers;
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

/** Two consumers in one group and one in another read the same topic. */
public record QueueOrBroadcast(GroupMode mode) implements Experiment<QueueOrBroadcast.Result> {
    @Override
    public String name() {
        return "groups";
    }

    @Override
    public String question() {
        return "A and B are in group billing, and C is in group audit. Who gets each of 600 records?";
    }

    @Override
    public Result run(Lab lab) {
        String topic = lab.topic("orders", 4);
        Map<String, Object> billing =
                lab.consumerSettings().mode(mode).group(lab.group("billing")).toMap();
        Map<String, Object> audit =
                lab.consumerSettings().mode(mode).group(lab.group("audit")).toMap();

        try (var a = new KafkaConsumer<String, String>(billing);
                var b = new KafkaConsumer<String, String>(billing);
                var c = new KafkaConsumer<String, String>(audit)) {
            a.subscribe(List.of(topic));
            b.subscribe(List.of(topic));
            c.subscribe(List.of(topic));

            List<ConsumerRecord<String, String>> readByA = new ArrayList<>();
            List<ConsumerRecord<String, String>> readByB = new ArrayList<>();
            Runnable pollBoth = () -> {
                a.poll(TIMEOUT).forEach(readByA::add);
                b.poll(TIMEOUT).forEach(readByB::add);
            };
            SeveralConsumers.untilBalanced(4, pollBoth, a, b);

            lab.send(SampleData.roundRobin(topic, 4, 600));
            SeveralConsumers.toEnd(pollBoth, a, b);
            return new Result(Share.of(readByA), Share.of(readByB), Share.of(Polling.toEnd(c, () -> c.poll(TIMEOUT))));
        }
    }

    /** What one consumer read. */
    public record Share(List<Integer> partitions, List<String> orders) {
        static Share of(List<ConsumerRecord<String, String>> records) {
            return new Share(
                    records.stream()
                            .map(ConsumerRecord::partition)
                            .distinct()
                            .sorted()
                            .toList(),
                    records.stream().map(ConsumerRecord::value).toList());
        }
    }

    /** A and B share a group. */
    public record Result(Share a, Share b, Share c) implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.table(new Table("consumer", "group", "partitions", "records")
                    .row("A", "billing", a.partitions(), a.orders().size())
                    .row("B", "billing", b.partitions(), b.orders().size())
                    .row("C", "audit", c.partitions(), c.orders().size()));
            out.answer(
                    "A and B split %d records, and %d went to both. C, in a group of its own, got %d as well.",
                    a.orders().size() + b.orders().size(),
                    a.orders().stream().filter(Set.copyOf(b.orders())::contains).count(),
                    c.orders().size());
        }
    }
}
