package kafkalab.subscribe.experiments.model;

import static kafkalab.support.Polling.TIMEOUT;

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
import kafkalab.support.history.Ranges;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;

/** Where a group starts: at its commit if it has one, and otherwise where {@code auto.offset.reset} says. */
public record LateSubscriber(GroupMode mode) implements Experiment<LateSubscriber.Result> {
    @Override
    public String name() {
        return "late-subscriber";
    }

    @Override
    public String question() {
        return "With Kafka's defaults, does a group get what was sent while it was not there?";
    }

    @Override
    public Result run(Lab lab) {
        String topic = lab.topic("news", 1);
        String regular = lab.group("regular");

        lab.send(SampleData.roundRobin(topic, 1, 5));
        List<Long> firstVisit = visit(lab, topic, regular);

        lab.send(SampleData.roundRobin(topic, 1, 3));
        return new Result(firstVisit, visit(lab, topic, regular), visit(lab, topic, lab.group("stranger")));
    }

    private List<Long> visit(Lab lab, String topic, String group) {
        Map<String, Object> config = lab.consumerSettings()
                .mode(mode)
                .group(group)
                .without(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG) // Back to Kafka's default, latest.
                .toMap();
        try (var consumer = new KafkaConsumer<String, String>(config)) {
            consumer.subscribe(List.of(topic));
            List<Long> read = Polling.offsets(Polling.toEnd(consumer, () -> consumer.poll(TIMEOUT)));
            consumer.commitSync();
            return read;
        }
    }

    /** The offsets read on each visit. */
    public record Result(List<Long> firstVisit, List<Long> secondVisit, List<Long> newGroup) implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.table(new Table("in the topic", "who subscribes", "offsets read")
                    .row("offsets 0-4", "a new group, which then commits", Ranges.of(firstVisit))
                    .row("offsets 0-7", "the same group again", Ranges.of(secondVisit))
                    .row("offsets 0-7", "another new group", Ranges.of(newGroup)));
            out.answer(
                    "A group with a commit got the %d records that it had missed. New groups got %d old records.",
                    secondVisit.size(), firstVisit.size() + newGroup.size());
        }
    }
}
