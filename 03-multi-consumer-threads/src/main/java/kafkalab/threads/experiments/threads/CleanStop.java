package kafkalab.threads.experiments.threads;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.LabException;
import kafkalab.support.Observation;
import kafkalab.support.SampleData;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import kafkalab.support.history.History;
import kafkalab.support.history.Recorder;
import kafkalab.support.history.Verdict;
import kafkalab.threads.ConsumerGroup;
import kafkalab.threads.ConsumerRunnable;
import kafkalab.threads.RecordHandler;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** A handler throws in the middle of a batch. A second member is then closed in the middle of one. */
public record CleanStop(GroupMode mode) implements Experiment<CleanStop.Result> {
    private static final int RECORDS = 30;
    private static final int THROWS_AT = 7;
    private static final int CLOSED_AT = 18;

    @Override
    public String name() {
        return "clean-stop";
    }

    @Override
    public String question() {
        return "One poll brings 30 records. What is committed if the handler throws, or the group closes, halfway?";
    }

    @Override
    public Result run(Lab lab) {
        String topic = lab.topic("orders", 1);
        History history = lab.history("A fails, B is closed, C finishes");
        lab.send(SampleData.roundRobin(topic, 1, RECORDS), history);
        var members = new OneAtATime(lab, mode, lab.group("threads"), topic, history);

        MemberRun failed = members.run("A", "throws at offset " + THROWS_AT, (record, group) -> {
            if (record.offset() == THROWS_AT) {
                throw new IllegalStateException("the database is down");
            }
        });
        MemberRun closed = members.run("B", "is closed during offset " + CLOSED_AT, closeAt(CLOSED_AT));
        MemberRun rest = members.run("C", "reads to the end", closeAt(RECORDS - 1));
        return new Result(List.of(failed, closed, rest), history.check());
    }

    private static BiConsumer<ConsumerRecord<String, String>, ConsumerGroup> closeAt(long offset) {
        return (record, group) -> {
            if (record.offset() == offset) {
                group.close();
            }
        };
    }

    private record OneAtATime(Lab lab, GroupMode mode, String id, String topic, History history) {
        /** Runs one member until its work stops it. */
        MemberRun run(String name, String story, BiConsumer<ConsumerRecord<String, String>, ConsumerGroup> work) {
            Recorder recorder = history.member(name);
            Map<String, Object> config = lab.consumerSettings()
                    .mode(mode)
                    .group(id)
                    .with(recorder.commitRecording())
                    .toMap();
            CompletableFuture<ConsumerGroup> self = new CompletableFuture<>();
            RecordHandler<String, String> handler =
                    record -> recorder.process(record, () -> work.accept(record, Deadline.get("the group", self)));
            String reported = "nothing";
            try (var group =
                    ConsumerGroup.start(1, n -> new ConsumerRunnable<>(config, List.of(topic), handler, recorder))) {
                self.complete(group);
                Deadline.until(name + " to stop", () -> !group.isRunning());
            } catch (KafkaException e) {
                if (!(LabException.rootCause(e) instanceof IllegalStateException cause)) {
                    throw e;
                }
                reported = String.valueOf(cause.getMessage());
            }
            long committed = lab.groups().committed(id).getOrDefault(new TopicPartition(topic, 0), 0L);
            return new MemberRun(name + " " + story, committed, reported);
        }
    }

    /** One member's run: the group's offset after it, and the cause of what {@code close} threw. */
    public record MemberRun(String story, long committed, String reported) {}

    /** The three runs, and the checker's view of them all. */
    public record Result(List<MemberRun> runs, Verdict verdict) implements Observation {
        @Override
        public void narrate(Narrator out) {
            Table table = new Table("member", "next member starts at", "close() reports");
            runs.forEach(run -> table.row(run.story(), run.committed(), run.reported()));
            out.table(table);
            out.verdict(verdict);
            out.answer(
                    "Offsets %d and %d, of %d.",
                    runs.get(0).committed(), runs.get(1).committed(), RECORDS);
        }
    }
}
