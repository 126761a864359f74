package kafkalab.subscribe.experiments.modes;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import kafkalab.subscribe.experiments.TriedCall;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import org.apache.kafka.clients.consumer.KafkaConsumer;

/** Tries each way to stop reading after each way to start, all on one consumer. */
public record Unsubscribe(GroupMode mode) implements Experiment<Unsubscribe.Result> {
    @Override
    public String name() {
        return "unsubscribe";
    }

    @Override
    public String question() {
        return "There are three ways to unsubscribe. Which undoes what, and what does poll do then?";
    }

    @Override
    public Result run(Lab lab) {
        String topic = lab.topic("orders", 1);
        List<Attempt> attempts = new ArrayList<>();
        Map<String, Object> config =
                lab.consumerSettings().mode(mode).group(lab.group("shop")).toMap();
        try (var consumer = new KafkaConsumer<String, String>(config)) {
            for (Undo undo : Undo.values()) {
                for (SubscriptionType type : SubscriptionType.values()) {
                    type.call(consumer, topic);
                    undo.cancel(consumer);
                    TriedCall poll = TriedCall.of(IllegalStateException.class, () -> consumer.poll(Duration.ZERO));
                    attempts.add(new Attempt(undo, type, poll));
                }
            }
        }
        return new Result(attempts);
    }

    /** The three ways to unsubscribe. */
    public enum Undo {
        UNSUBSCRIBE("unsubscribe()"),
        EMPTY_SUBSCRIBE("subscribe(List.of())"),
        EMPTY_ASSIGN("assign(List.of())");

        private final String call;

        Undo(String call) {
            this.call = call;
        }

        void cancel(KafkaConsumer<?, ?> consumer) {
            switch (this) {
                case UNSUBSCRIBE -> consumer.unsubscribe();
                case EMPTY_SUBSCRIBE -> consumer.subscribe(List.of());
                case EMPTY_ASSIGN -> consumer.assign(List.of());
            }
        }
    }

    /** How Kafka took a poll after this pair of calls. It refuses one when nothing is left to read from. */
    public record Attempt(Undo undo, SubscriptionType type, TriedCall poll) {}

    /** All nine pairs. */
    public record Result(List<Attempt> attempts) implements Observation {
        @Override
        public void narrate(Narrator out) {
            Table table = new Table("call", "undoes");
            for (Undo undo : Undo.values()) {
                table.row(
                        undo.call,
                        attempts.stream()
                                .filter(each ->
                                        each.undo() == undo && each.poll().refused())
                                .map(each -> each.type().toString())
                                .collect(Collectors.joining(", ")));
            }
            out.table(table);
            attempts.stream()
                    .map(each -> each.poll().toString())
                    .distinct()
                    .forEach(poll -> out.line("poll: %s", poll));
            out.answer(
                    "%d of %d pairs left the consumer with nothing, and made poll throw.",
                    attempts.stream().filter(each -> each.poll().refused()).count(), attempts.size());
        }
    }
}
