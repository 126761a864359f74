package kafkalab.pool.experiments.failures;

import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import kafkalab.pool.ConsumerThreadHandler;
import kafkalab.pool.experiments.RecordedGroup;
import kafkalab.pool.experiments.SlowRecord;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.SampleData;
import kafkalab.support.console.Narrator;
import kafkalab.support.history.Event;
import kafkalab.support.history.History;
import kafkalab.support.history.Ranges;
import kafkalab.support.history.Recorder;
import kafkalab.support.history.Verdict;
import kafkalab.support.process.ChildJvm;
import kafkalab.support.process.ChildTask;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

/** Kills a JVM whose pool has a stuck record, some work that is committed as marks, and some that is not yet. */
public record Kill(GroupMode mode) implements Experiment<Kill.Result> {
    public static final int STUCK = 7;
    public static final int EARLY = 60;
    public static final int LATE = 10;

    /** How the metadata ends once it marks offsets 8 to 59: one unfinished, then 52 finished. */
    private static final String ALL_EARLY_MARKED = ":Ags:";

    @Override
    public String name() {
        return "kill";
    }

    @Override
    public String question() {
        return "A JVM is killed with offset 7 stuck and 8-69 finished. Which records does the next owner run?";
    }

    @Override
    public Result run(Lab lab) {
        RecordedGroup group = RecordedGroup.of(lab, mode, name(), 1);
        send(group, 0, EARLY);
        var config = lab.consumerSettings().mode(mode).group(group.id()).toMap();
        var task = new PoolToKill(config, group.topic());
        try (ChildJvm child = ChildJvm.of(task).linesTo(group.history()::accept).start()) {
            group.awaitCommit("A", STUCK);
            Deadline.until(
                    "the early records to be marked",
                    () -> group.commit().metadata().contains(ALL_EARLY_MARKED));
            send(group, EARLY, EARLY + LATE);
            group.awaitFinished(EARLY + LATE - 1);
            child.kill();
        }
        History atTheKill = group.history().snapshot();
        group.history().member("A").crashed();
        lab.groups().removeMembers(group.id()); // The group would notice by itself, after the 45 s of a session.
        try (var pool = group.pool("B").start(group.recorded("B", record -> {}))) {
            group.awaitAllCommitted();
        }
        List<Long> ranAfter = group.offsets("B", Event.Kind.FINISHED);
        return new Result(
                group.firstPartition(), atTheKill, ranAfter, group.history().check());
    }

    private static void send(RecordedGroup group, int from, int to) {
        group.lab().send(SampleData.keyed(group.topic(), to, to).subList(from, to), group.history());
    }

    /** The other JVM: a pool on its default settings, with one record stuck. */
    private record PoolToKill(Map<String, Object> config, String topic) implements ChildTask {
        @Override
        public void run(BlockingQueue<String> fromParent) throws InterruptedException {
            Recorder recorder = History.printingTo(System.out).member("A");
            config.putAll(recorder.commitRecording());
            SlowRecord stuck = new SlowRecord(STUCK);
            ConsumerThreadHandler.builder(config, new StringDeserializer(), new StringDeserializer())
                    .topics(topic)
                    .rebalanceListener(recorder)
                    .start(record -> recorder.process(record, () -> stuck.hold(record)))
                    .await();
        }
    }

    /** The history up to the kill, and the offsets that the next owner ran. */
    public record Result(TopicPartition partition, History atTheKill, List<Long> ranAfter, Verdict verdict)
            implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.line("At the kill. Offsets from %d on arrived just after a commit:", EARLY);
            out.offsets(atTheKill, partition);
            out.verdict(verdict);
            out.answer(
                    "It ran %s, which repeats %d records. From the committed offset alone it would have repeated %d.",
                    Ranges.of(ranAfter), verdict.replays(), atTheKill.finishedRecords() - STUCK);
        }
    }
}
