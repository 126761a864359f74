package kafkalab.subscribe.experiments.modes;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import kafkalab.subscribe.experiments.TriedCall;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import org.apache.kafka.clients.consumer.KafkaConsumer;

/** Makes every pair of calls on one consumer, with no unsubscribe between the two. */
public record MixedModes(GroupMode mode) implements Experiment<MixedModes.Result> {
    @Override
    public String name() {
        return "mixed-modes";
    }

    @Override
    public String question() {
        return "Can one consumer subscribe to some topics and assign itself others?";
    }

    @Override
    public Result run(Lab lab) {
        String orders = lab.topic("orders", 1);
        String refunds = lab.topic("refunds", 1);
        List<TwoCalls> pairs = new ArrayList<>();
        Map<String, Object> config =
                lab.consumerSettings().mode(mode).group(lab.group("shop")).toMap();
        try (var consumer = new KafkaConsumer<String, String>(config)) {
            for (SubscriptionType first : SubscriptionType.values()) {
                for (SubscriptionType second : SubscriptionType.values()) {
                    first.call(consumer, orders);
                    TriedCall outcome = TriedCall.of(IllegalStateException.class, () -> second.call(consumer, refunds));
                    pairs.add(new TwoCalls(first, second, outcome));
                    consumer.unsubscribe();
                }
            }
        }
        return new Result(pairs);
    }

    /** How Kafka took the second call. */
    public record TwoCalls(SubscriptionType first, SubscriptionType second, TriedCall outcome) {}

    /** All nine pairs. */
    public record Result(List<TwoCalls> pairs) implements Observation {
        public List<TwoCalls> mixed() {
            return pairs.stream().filter(pair -> pair.first() != pair.second()).toList();
        }

        @Override
        public void narrate(Narrator out) {
            Table table = new Table(
                    "first call",
                    "then " + SubscriptionType.TOPICS,
                    "then " + SubscriptionType.PATTERN,
                    "then " + SubscriptionType.PARTITIONS);
            for (SubscriptionType first : SubscriptionType.values()) {
                Stream<String> cells = pairs.stream()
                        .filter(pair -> pair.first() == first)
                        .map(pair -> pair.outcome().inAWord());
                table.row(Stream.concat(Stream.of(first.toString()), cells).toArray());
            }
            out.table(table);
            List<String> refusals = mixed().stream()
                    .map(TwoCalls::outcome)
                    .filter(TriedCall::refused)
                    .map(TriedCall::toString)
                    .toList();
            refusals.stream().distinct().forEach(refusal -> out.line("%s", refusal));
            out.answer("Kafka refused %d of the %d pairs that mix two modes.", refusals.size(), mixed().size());
        }
    }
}
