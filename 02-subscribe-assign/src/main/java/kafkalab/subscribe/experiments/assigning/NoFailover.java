package kafkalab.subscribe.experiments.assigning;

import java.util.List;
import java.util.Map;
import kafkalab.subscribe.Polling;
import kafkalab.subscribe.Settings;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.SampleData;
import kafkalab.support.console.Narrator;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** Two consumers with one group id split a topic by hand, and one of them stops. */
public record NoFailover(GroupMode mode) implements Experiment<NoFailover.Result> {
    @Override
    public String name() {
        return "no-failover";
    }

    @Override
    public String question() {
        return "A assigns partition 0 and B partition 1, with one group id. B stops. Does A take over?";
    }

    @Override
    public Result run(Lab lab) {
        String topic = lab.topic("orders", 2);
        String group = lab.group("by-hand");
        Map<String, Object> config = Settings.inGroup(lab, mode, group);

        try (var a = new KafkaConsumer<String, String>(config)) {
            a.assign(List.of(new TopicPartition(topic, 0)));
            int members;
            try (var b = new KafkaConsumer<String, String>(config)) {
                b.assign(List.of(new TopicPartition(topic, 1)));
                for (var consumer : List.of(a, b)) {
                    Polling.toEnd(consumer);
                    consumer.commitSync();
                }
                members = lab.groups().describe(group).members().size();
            }
            int sent = lab.send(SampleData.dealt(topic, 2, 10)).size();
            int read = Polling.toEnd(a).size();
            return new Result(
                    members,
                    a.assignment().stream().map(TopicPartition::partition).toList(),
                    sent,
                    read);
        }
    }

    /** The group's size while both ran, and what A had and did after B had stopped. */
    public record Result(int members, List<Integer> partitionsOfA, int sent, int read) implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.line("1. While both run, the broker counts %d members in the group.", members);
            out.line(
                    "2. B stops, and %d records are sent. A has partitions %s, and reads %d.",
                    sent, partitionsOfA, read);
            out.answer("%s. %d records wait with no reader.", read == sent ? "Yes" : "No", sent - read);
        }
    }
}
