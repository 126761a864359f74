package kafkalab.deserializers.experiments.badrecords;

import static kafkalab.support.Polling.TIMEOUT;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import kafkalab.deserializers.experiments.Hex;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.Polling;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import kafkalab.support.history.Recorder;
import kafkalab.support.history.Verdict;
import org.apache.kafka.common.errors.RecordDeserializationException;

/** Seeks past each bad record. The partition moves again, and the bad records are lost to this group. */
public record SkipLosesRecords(GroupMode mode) implements Experiment<SkipLosesRecords.Result> {
    @Override
    public String name() {
        return "skip-pills";
    }

    @Override
    public String question() {
        return "The consumer seeks past each bad record. What does that cost?";
    }

    @Override
    public Result run(Lab lab) {
        var topic = PoisonedTopic.create(lab, "Skipping poison pills");
        Recorder member = topic.history().member("A");
        List<RecordDeserializationException> skipped = new ArrayList<>();
        try (var consumer = topic.subscriber(lab.consumerSettings().mode(mode).group(lab.group("skip")), member)) {
            Deadline deadline = Deadline.waitingFor("the end of " + topic.partition());
            while (!Polling.isAtEnd(consumer)) {
                deadline.check();
                try {
                    consumer.poll(TIMEOUT).forEach(member::processed);
                } catch (RecordDeserializationException pill) {
                    skipped.add(pill);
                    consumer.seek(pill.topicPartition(), pill.offset() + 1);
                }
                consumer.commitSync();
            }
        }
        return new Result(topic.finishedBy(member), skipped, topic.history().check());
    }

    /** The offsets that were delivered, the exception for each of the others, and what the checker found. */
    public record Result(List<Long> delivered, List<RecordDeserializationException> skipped, Verdict verdict)
            implements Observation {
        @Override
        public void narrate(Narrator out) {
            Table table = new Table("offset", "part", "bytes", "reason");
            for (RecordDeserializationException pill : skipped) {
                boolean isKey = pill.origin() == RecordDeserializationException.DeserializationExceptionOrigin.KEY;
                table.row(
                        pill.offset(),
                        pill.origin(),
                        Hex.show(isKey ? pill.keyBuffer() : pill.valueBuffer()),
                        String.valueOf(Objects.requireNonNull(pill.getCause()).getMessage()));
            }
            out.table(table);
            out.verdict(verdict);
            out.answer("Offsets %s were delivered, and %d records are lost to this group.", delivered, skipped.size());
        }
    }
}
