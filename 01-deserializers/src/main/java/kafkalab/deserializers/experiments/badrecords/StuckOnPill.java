package kafkalab.deserializers.experiments.badrecords;

import static kafkalab.support.Polling.TIMEOUT;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kafkalab.support.ConsumerSettings;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import kafkalab.support.history.Recorder;
import org.apache.kafka.common.errors.RecordDeserializationException;

/** The broken version: a consumer that catches the exception, and polls again. It never gets past the bad record. */
public record StuckOnPill(GroupMode mode) implements Experiment<StuckOnPill.Result> {
    private static final int TRIES = 5;

    @Override
    public String name() {
        return "poison-pill";
    }

    @Override
    public String question() {
        return "One record cannot be decoded. If you log the error and poll again, what comes next?";
    }

    @Override
    public Result run(Lab lab) {
        var topic = PoisonedTopic.create(lab, "Stuck on a poison pill");
        ConsumerSettings settings = lab.consumerSettings().mode(mode).group(lab.group("stuck"));
        Progress first = stuckConsumer(settings, topic, topic.history().member("A"));
        return new Result(first, stuckConsumer(settings, topic, topic.history().member("B")));
    }

    private static Progress stuckConsumer(ConsumerSettings settings, PoisonedTopic topic, Recorder member) {
        List<Long> failed = new ArrayList<>();
        try (var consumer = topic.subscriber(settings, member)) {
            Deadline deadline = Deadline.waitingFor(TRIES + " failed polls");
            while (failed.size() < TRIES) {
                deadline.check();
                try {
                    consumer.poll(TIMEOUT).forEach(member::processed);
                    consumer.commitSync();
                } catch (RecordDeserializationException pill) {
                    failed.add(pill.offset());
                }
            }
        }
        return new Progress(topic.finishedBy(member), failed);
    }

    /** The offsets that one consumer was given, and the offset at which each failed poll stopped. */
    public record Progress(List<Long> delivered, List<Long> failed) {}

    /** A consumer, and the one that replaced it in the same group. */
    public record Result(Progress first, Progress restarted) implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.table(new Table("consumer", "delivered offsets", "polls failed at offsets")
                    .row("first", first.delivered(), first.failed())
                    .row("restarted", restarted.delivered(), restarted.failed()));
            List<Long> failures = Stream.concat(first.failed().stream(), restarted.failed().stream())
                    .toList();
            out.answer(
                    "%d polls failed, at offset %s. Of %d records, %d got through.",
                    failures.size(),
                    failures.stream().distinct().map(String::valueOf).collect(Collectors.joining(" and ")),
                    PoisonedTopic.END,
                    first.delivered().size() + restarted.delivered().size());
        }
    }
}
