package kafkalab.pool.experiments.failures;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import kafkalab.pool.ConsumerThreadHandler;
import kafkalab.pool.experiments.RecordedGroup;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.console.Narrator;
import kafkalab.support.history.Event;
import kafkalab.support.history.History;

/** A rolling restart under load: B joins, then A leaves, while both are behind a live producer. */
public record CleanHandover(List<GroupMode> modes) implements Experiment<CleanHandover.Result> {
    @Override
    public String name() {
        return "handover";
    }

    @Override
    public String question() {
        return "Under load, B joins the group and then A leaves. How many records run twice?";
    }

    @Override
    public Result run(Lab lab) {
        return new Result(modes.stream()
                .map(mode -> restart(RecordedGroup.of(lab, mode, name(), 4)))
                .toList());
    }

    private static Run restart(RecordedGroup group) {
        AtomicBoolean slow = new AtomicBoolean(true);
        try (LiveProducer producer = new LiveProducer(group);
                var a = start(group, "A", slow)) {
            awaitWork(group, "A");
            try (var b = start(group, "B", slow)) {
                group.awaitMembers(2);
                awaitWork(group, "B");
                a.close();
                group.awaitMembers(1);
                producer.close();
                slow.set(false);
                group.awaitAllCommitted();
            }
        }
        return new Run(group.mode(), group.history());
    }

    /** Uneven work, so that records finish out of offset order, and too slow to keep up. */
    private static ConsumerThreadHandler<String, String> start(RecordedGroup group, String member, AtomicBoolean slow) {
        return group.pool(member).workers(8).start(group.recorded(member, record -> {
            if (slow.get()) {
                Deadline.pause(Duration.ofMillis(record.offset() % 7 == 0 ? 60 : 10));
            }
        }));
    }

    private static void awaitWork(RecordedGroup group, String member) {
        Deadline.until(
                member + " to get going",
                () -> group.offsets(member, Event.Kind.FINISHED).size() >= 50);
    }

    /** One restart. */
    public record Run(GroupMode mode, History history) {}

    /** A restart for each group mode. */
    public record Result(List<Run> runs) implements Observation {
        @Override
        public void narrate(Narrator out) {
            for (Run run : runs) {
                out.line("%s:", run.mode());
                out.owners(run.history());
                out.verdict(run.history().check());
                out.blank();
            }
            out.answer(
                    "%d records ran twice.",
                    runs.stream()
                            .mapToLong(run -> run.history().check().replays())
                            .sum());
        }
    }
}
