package kafkalab.subscribe.experiments.subscribing;

import static kafkalab.support.Polling.TIMEOUT;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.Polling;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import org.apache.kafka.clients.consumer.KafkaConsumer;

/** Subscribes to two topics, and then to a third. */
public record SubscribeList(GroupMode mode) implements Experiment<SubscribeList.Result> {
    @Override
    public String name() {
        return "subscribe";
    }

    @Override
    public String question() {
        return "You subscribe to orders and payments, and later to refunds. What do you read?";
    }

    @Override
    public Result run(Lab lab) {
        PrefixedTopics topics = new PrefixedTopics(lab).create(List.of("orders", "payments", "refunds"));

        Map<String, Object> config =
                lab.consumerSettings().mode(mode).group(lab.group("shop")).toMap();
        try (var consumer = new KafkaConsumer<String, String>(config)) {
            consumer.subscribe(List.of(topics.prefixed("orders"), topics.prefixed("payments")));
            List<String> beforePoll = topics.topicsOf(consumer.assignment());
            List<String> firstRead = topics.sourcesOf(Polling.toEnd(consumer, () -> consumer.poll(TIMEOUT)));

            consumer.subscribe(List.of(topics.prefixed("refunds")));
            List<String> afterSecondCall = topics.topicsOf(consumer.assignment());
            Polling.nextBatch(() -> consumer.poll(TIMEOUT));
            return new Result(beforePoll, firstRead, afterSecondCall, topics.topicsOf(consumer.assignment()));
        }
    }

    /** The consumer's topics at four moments. */
    public record Result(
            List<String> beforePoll, List<String> firstRead, List<String> afterSecondCall, List<String> atEnd)
            implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.table(new Table("after", "the consumer has")
                    .row("subscribe([orders, payments])", beforePoll)
                    .row("poll", firstRead)
                    .row("subscribe([refunds])", afterSecondCall)
                    .row("poll", atEnd));
            out.answer(
                    "You read %s: the second call %s the first.",
                    atEnd, Collections.disjoint(firstRead, atEnd) ? "replaced" : "added to");
        }
    }
}
