package kafkalab.subscribe.experiments.assigning;

import static kafkalab.support.Polling.TIMEOUT;

import java.util.List;
import kafkalab.subscribe.experiments.SeveralConsumers;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.Polling;
import kafkalab.support.SampleData;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** Two consumers with one group id split a topic by hand, and one stops. Two subscribers do the same, to compare. */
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
        String byHand = lab.group("by-hand");
        String subscribers = lab.group("subscribers");
        try (var a = consumer(lab, byHand);
                var b = consumer(lab, byHand);
                var c = consumer(lab, subscribers);
                var d = consumer(lab, subscribers)) {
            a.assign(List.of(new TopicPartition(topic, 0)));
            b.assign(List.of(new TopicPartition(topic, 1)));
            c.subscribe(List.of(topic));
            d.subscribe(List.of(topic));
            Runnable pollAll = () -> List.of(a, b, c, d).forEach(each -> each.poll(TIMEOUT));
            SeveralConsumers.untilBalanced(2, pollAll, c, d);
            SeveralConsumers.toEnd(pollAll, a, b);
            List.of(a, b).forEach(KafkaConsumer::commitSync);
            int membersByHand = lab.groups().describe(byHand).members().size();
            int membersSubscribed = lab.groups().describe(subscribers).members().size();

            b.close();
            d.close();
            // A keeps polling for as long as a takeover takes, which C shows.
            SeveralConsumers.untilBalanced(2, () -> List.of(a, c).forEach(each -> each.poll(TIMEOUT)), c);
            int sent = lab.send(SampleData.roundRobin(topic, 2, 10)).size();
            return new Result(sent, Survivor.of(c, membersSubscribed), Survivor.of(a, membersByHand));
        }
    }

    private KafkaConsumer<String, String> consumer(Lab lab, String group) {
        return new KafkaConsumer<>(
                lab.consumerSettings().mode(mode).group(group).toMap());
    }

    /** The group's size while both ran, and what one consumer had and read after the other had stopped. */
    public record Survivor(int members, List<Integer> partitions, int read) {
        static Survivor of(KafkaConsumer<String, String> consumer, int members) {
            int read = Polling.toEnd(consumer, () -> consumer.poll(TIMEOUT)).size();
            return new Survivor(
                    members,
                    consumer.assignment().stream()
                            .map(TopicPartition::partition)
                            .sorted()
                            .toList(),
                    read);
        }
    }

    /** How many records were sent after the stop, and what came of them. */
    public record Result(int sent, Survivor subscribed, Survivor assigned) implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.line("C and D subscribe, in another group. B and D stop, and then %d records are sent.", sent);
            out.table(new Table("consumer", "members while both ran", "partitions now", "records read")
                    .row("A (assign)", assigned.members(), assigned.partitions(), assigned.read())
                    .row("C (subscribe)", subscribed.members(), subscribed.partitions(), subscribed.read()));
            out.answer(
                    "%s. %d records wait with no reader.",
                    assigned.read() == sent ? "Yes" : "No", sent - assigned.read());
        }
    }
}
