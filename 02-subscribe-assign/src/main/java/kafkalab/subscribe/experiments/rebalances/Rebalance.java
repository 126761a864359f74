package kafkalab.subscribe.experiments.rebalances;

import static kafkalab.support.Polling.TIMEOUT;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import kafkalab.subscribe.experiments.SeveralConsumers;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import kafkalab.support.history.History;
import kafkalab.support.history.Recorder;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** Watches a group through a rebalance listener: A joins, B joins, A leaves. */
public record Rebalance(GroupMode mode) implements Experiment<Rebalance.Result> {
    private static final int PARTITIONS = 4;

    @Override
    public String name() {
        return switch (mode) {
            case CLASSIC_EAGER -> "rebalance";
            case CLASSIC_COOPERATIVE -> "rebalance-cooperative";
            case KIP_848 -> "rebalance-kip-848";
        };
    }

    @Override
    public String question() {
        return "A owns four partitions, and B joins. How many must A give up (" + mode + ")?";
    }

    @Override
    public Result run(Lab lab) {
        String topic = lab.topic("orders", PARTITIONS);
        Map<String, Object> config =
                lab.consumerSettings().mode(mode).group(lab.group("shop")).toMap();
        History history = lab.history("A joins, B joins, A leaves (" + mode + ")");
        List<ListenerCall> calls = new ArrayList<>();

        try (var a = new KafkaConsumer<String, String>(config);
                var b = new KafkaConsumer<String, String>(config)) {
            a.subscribe(List.of(topic), new Listener(history.member("A"), calls));
            List<ListenerCall> aJoins = callsUntilBalanced(calls, a);

            b.subscribe(List.of(topic), new Listener(history.member("B"), calls));
            List<ListenerCall> bJoins = callsUntilBalanced(calls, a, b);

            a.close();
            return new Result(aJoins, bJoins, callsUntilBalanced(calls, b), history);
        }
    }

    private static List<ListenerCall> callsUntilBalanced(List<ListenerCall> calls, KafkaConsumer<?, ?>... members) {
        SeveralConsumers.untilBalanced(PARTITIONS, () -> List.of(members).forEach(each -> each.poll(TIMEOUT)), members);
        Deadline.pause(Duration.ofMillis(80)); // Gives each step some width in the picture.
        List<ListenerCall> made =
                calls.stream().filter(call -> !call.partitions().isEmpty()).toList();
        calls.clear();
        return made;
    }

    /** Kafka calls it from inside poll and close, on the caller's thread, so it needs no lock. */
    private record Listener(Recorder member, List<ListenerCall> calls) implements ConsumerRebalanceListener {
        @Override
        public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
            note("assigned", partitions);
            member.onPartitionsAssigned(partitions);
        }

        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
            note("revoked", partitions);
            member.onPartitionsRevoked(partitions);
        }

        private void note(String kind, Collection<TopicPartition> partitions) {
            calls.add(new ListenerCall(
                    member.name(),
                    kind,
                    partitions.stream().map(TopicPartition::partition).sorted().toList()));
        }
    }

    /** One call of a listener. */
    public record ListenerCall(String member, String kind, List<Integer> partitions) {
        @Override
        public String toString() {
            return member + " " + kind + " " + partitions;
        }
    }

    /** The listener calls that each step caused. */
    public record Result(
            List<ListenerCall> aJoins, List<ListenerCall> bJoins, List<ListenerCall> aLeaves, History history)
            implements Observation {
        public static List<Integer> partitions(List<ListenerCall> step, String member, String kind) {
            return step.stream()
                    .filter(call -> call.member().equals(member) && call.kind().equals(kind))
                    .flatMap(call -> call.partitions().stream())
                    .toList();
        }

        @Override
        public void narrate(Narrator out) {
            out.table(new Table("step", "listener calls")
                    .row("A joins", inWords(aJoins))
                    .row("B joins", inWords(bJoins))
                    .row("A leaves", inWords(aLeaves)));
            out.blank();
            out.owners(history);
            out.answer(
                    "A gave up %d partitions so that B could have %d.",
                    partitions(bJoins, "A", "revoked").size(),
                    partitions(bJoins, "B", "assigned").size());
        }

        private static String inWords(List<ListenerCall> step) {
            return step.stream().map(ListenerCall::toString).collect(Collectors.joining("; "));
        }
    }
}
