package kafkalab.threads.experiments.partitions;

import java.util.List;
import java.util.Map;
import java.util.Set;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.SampleData;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import kafkalab.support.history.Event;
import kafkalab.support.history.History;
import kafkalab.threads.experiments.Assignments;
import kafkalab.threads.experiments.WatchedGroup;
import org.apache.kafka.common.TopicPartition;

/** Three consumers share two partitions, and then one of the busy two leaves. */
public record Standby(GroupMode mode) implements Experiment<Standby.Result> {
    private static final int PARTITIONS = 2;
    private static final int RECORDS = 20;

    @Override
    public String name() {
        return "standby";
    }

    @Override
    public String question() {
        return "Three consumers, two partitions. Is the third of any use?";
    }

    @Override
    public Result run(Lab lab) {
        String topic = lab.topic("orders", PARTITIONS);
        History history = lab.history("A spare consumer takes over");
        try (WatchedGroup group =
                new WatchedGroup(lab, history, lab.consumerSettings().mode(mode), List.of(topic))) {
            group.join("A", "B", "C");
            Map<String, Set<TopicPartition>> before = group.awaitSettled(PARTITIONS);
            lab.send(SampleData.roundRobin(topic, PARTITIONS, RECORDS), history);
            group.awaitFinished(RECORDS);

            group.stop(before.entrySet().stream()
                    .filter(member -> !member.getValue().isEmpty())
                    .findFirst()
                    .orElseThrow()
                    .getKey());
            Map<String, Set<TopicPartition>> after = group.awaitSettled(PARTITIONS);
            lab.send(SampleData.roundRobin(topic, PARTITIONS, RECORDS), history);
            group.awaitFinished(2 * RECORDS);
            return new Result(before, after, history.snapshot());
        }
    }

    /** Each member's partitions, before and after one left. */
    public record Result(
            Map<String, Set<TopicPartition>> before, Map<String, Set<TopicPartition>> after, History history)
            implements Observation {
        public List<String> idleAtFirst() {
            return before.keySet().stream()
                    .filter(name -> Set.of().equals(before.get(name)))
                    .toList();
        }

        public long handledByTheIdle() {
            List<String> idle = idleAtFirst();
            return history.events(Event.Kind.FINISHED).stream()
                    .filter(event -> idle.contains(event.member()))
                    .count();
        }

        @Override
        public void narrate(Narrator out) {
            Table table = new Table("member", "partitions at first", "after one left");
            before.forEach((name, owned) -> table.row(
                    name,
                    Assignments.numbers(owned),
                    after.containsKey(name) ? Assignments.numbers(after.get(name)) : "(left)"));
            out.table(table);
            out.verdict(history.check());
            out.answer(
                    "%s had nothing to do until a member left, and then handled %d of the next %d records.",
                    String.join(" and ", idleAtFirst()), handledByTheIdle(), RECORDS);
        }
    }
}
