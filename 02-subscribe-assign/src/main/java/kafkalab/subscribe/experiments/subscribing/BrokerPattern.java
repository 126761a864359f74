package kafkalab.subscribe.experiments.subscribing;

import static kafkalab.support.Polling.TIMEOUT;

import java.util.List;
import java.util.Set;
import kafkalab.subscribe.experiments.TriedCall;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.Polling;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.SubscriptionPattern;
import org.apache.kafka.common.errors.InvalidRegularExpression;

/** {@link SubscriptionPattern} sends the regular expression to the broker, which matches it with RE2/J. */
public record BrokerPattern() implements Experiment<BrokerPattern.Result> {
    @Override
    public String name() {
        return "broker-pattern";
    }

    @Override
    public String question() {
        return "SubscriptionPattern lets the broker do the matching. What changes?";
    }

    @Override
    public Result run(Lab lab) {
        PrefixedTopics topics = new PrefixedTopics(lab).create(List.of("orders-eu", "orders-us", "refunds"));
        var orders = new SubscriptionPattern(topics.prefixed("orders-.*"));
        var lookahead = new SubscriptionPattern(topics.prefixed("orders-(?!us).*"));

        try (var consumer = consumer(lab, GroupMode.KIP_848);
                var picky = consumer(lab, GroupMode.KIP_848);
                var classic = consumer(lab, GroupMode.CLASSIC_EAGER)) {
            consumer.subscribe(orders);
            List<String> read = topics.sourcesOf(Polling.toEnd(consumer, () -> consumer.poll(TIMEOUT)));

            picky.subscribe(lookahead); // Only the broker can judge it, so the error comes from poll.
            TriedCall withLookahead =
                    TriedCall.of(InvalidRegularExpression.class, () -> Polling.toEnd(picky, () -> picky.poll(TIMEOUT)));

            TriedCall underClassic = TriedCall.of(UnsupportedOperationException.class, () -> classic.subscribe(orders));
            return new Result(read, consumer.subscription(), withLookahead, underClassic, topics.prefixed(""));
        }
    }

    private static KafkaConsumer<String, String> consumer(Lab lab, GroupMode mode) {
        return new KafkaConsumer<>(
                lab.consumerSettings().mode(mode).group(lab.group("pattern")).toMap());
    }

    /** What the pattern read, and how Kafka took two other uses of it. */
    public record Result(
            List<String> read, Set<String> subscription, TriedCall withLookahead, TriedCall underClassic, String prefix)
            implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.table(new Table("group.protocol", "pattern", "result")
                    .row("consumer", "orders-.*", "reads " + read)
                    .row("consumer", "orders-(?!us).*", withLookahead.toString().replace(prefix, ""))
                    .row("classic", "orders-.*", underClassic));
            out.answer(
                    "It read %d topics, while subscription() listed %d. Lookahead is %s, and the classic protocol is %s.",
                    read.size(), subscription.size(), withLookahead.inAWord(), underClassic.inAWord());
        }
    }
}
