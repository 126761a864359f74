package kafkalab.subscribe.experiments.assigning;

import static kafkalab.support.Polling.TIMEOUT;

import java.util.Collections;
import java.util.List;
import java.util.Map;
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

/** Calls assign three times on one consumer, and reads to the end after each. */
public record AssignAgain(GroupMode mode) implements Experiment<AssignAgain.Result> {
    @Override
    public String name() {
        return "assign-again";
    }

    @Override
    public String question() {
        return "Does a second assign add to the first? Does a partition keep its position?";
    }

    @Override
    public Result run(Lab lab) {
        String topic = lab.topic("orders", 2);
        lab.send(SampleData.roundRobin(topic, 2, 10));
        var zero = new TopicPartition(topic, 0);
        var one = new TopicPartition(topic, 1);

        Map<String, Object> config = lab.consumerSettings().mode(mode).toMap();
        try (var consumer = new KafkaConsumer<String, String>(config)) {
            consumer.assign(List.of(zero));
            AfterAssign first = readToEnd(consumer);
            consumer.assign(List.of(one));
            AfterAssign other = readToEnd(consumer);
            consumer.assign(List.of(zero, one));
            return new Result(first, other, readToEnd(consumer));
        }
    }

    private static AfterAssign readToEnd(KafkaConsumer<String, String> consumer) {
        List<Integer> sources = Polling.toEnd(consumer, () -> consumer.poll(TIMEOUT)).stream()
                .map(ConsumerRecord::partition)
                .toList();
        return new AfterAssign(
                consumer.assignment().stream()
                        .map(TopicPartition::partition)
                        .sorted()
                        .toList(),
                Collections.frequency(sources, 0),
                Collections.frequency(sources, 1));
    }

    /** The assignment after one call, and how many records then came from each partition. */
    public record AfterAssign(List<Integer> assignment, int fromZero, int fromOne) {}

    /** The three calls. */
    public record Result(AfterAssign first, AfterAssign other, AfterAssign both) implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.table(new Table("call", "assignment()", "records from 0", "records from 1")
                    .row("assign([0])", first.assignment(), first.fromZero(), first.fromOne())
                    .row("assign([1])", other.assignment(), other.fromZero(), other.fromOne())
                    .row("assign([0, 1])", both.assignment(), both.fromZero(), both.fromOne()));
            out.answer(
                    "The second call left only %s. The partition that was dropped and added again repeated %d"
                            + " records; the one that stayed repeated %d.",
                    other.assignment(), both.fromZero(), both.fromOne());
        }
    }
}
