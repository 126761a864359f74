package kafkalab.pool.experiments;

import java.util.List;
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
import kafkalab.support.history.Verdict;
import kafkalab.support.process.ChildJvm;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.common.TopicPartition;

/** Kills a JVM whose pool has a stuck record, some work that is committed as marks, and some that is not yet. */
public record Kill(GroupMode mode) implements Experiment<Kill.Result> {
    static final int STUCK = 7;
    static final int EARLY = 60;
    static final int LATE = 10;

    /** How the metadata ends once it marks offsets 8 to 59: one unfinished, then 52 finished. */
    private static final String ALL_EARLY_MARKED = ":Ags";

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
        Trial trial = Trial.of(lab, mode, name(), 1);
        send(trial, 0, EARLY);
        try (ChildJvm child = ChildJvm.of(DoomedPool.class)
                .linesTo(trial.history()::accept)
                .start(lab.connectionFile().toString(), mode.name(), trial.group(), trial.topic())) {
            trial.awaitCommit("A", STUCK);
            Deadline.until(
                    "the early records to be marked",
                    () -> trial.commit().metadata().endsWith(ALL_EARLY_MARKED));
            send(trial, EARLY, EARLY + LATE);
            trial.awaitFinished(EARLY + LATE - 1);
            child.kill();
        }
        History atTheKill = trial.history().snapshot();
        trial.history().member("A").crashed();
        // The group would notice by itself, after the 45 s of a session.
        var removal =
                lab.admin().removeMembersFromConsumerGroup(trial.group(), new RemoveMembersFromConsumerGroupOptions());
        Deadline.get("the dead member to be removed", removal.all());
        try (var pool = trial.pool("B").start(trial.recorded("B", record -> {}))) {
            trial.awaitAllCommitted();
        }
        return new Result(
                trial.firstPartition(),
                atTheKill,
                trial.offsets("B", Event.Kind.FINISHED),
                trial.history().check());
    }

    private static void send(Trial trial, int from, int to) {
        trial.lab().send(SampleData.keyed(trial.topic(), to, to).subList(from, to), trial.history());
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
