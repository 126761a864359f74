package kafkalab.pool.experiments;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import kafkalab.pool.ConsumerThreadHandler;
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
                .map(mode -> restart(Trial.of(lab, mode, name(), 4)))
                .toList());
    }

    private static Run restart(Trial trial) {
        AtomicBoolean slow = new AtomicBoolean(true);
        try (LiveProducer producer = new LiveProducer(trial);
                var a = start(trial, "A", slow)) {
            awaitWork(trial, "A");
            try (var b = start(trial, "B", slow)) {
                trial.awaitMembers(2);
                awaitWork(trial, "B");
                a.close();
                trial.awaitMembers(1);
                producer.close();
                slow.set(false);
                trial.awaitAllCommitted();
            }
        }
        return new Run(trial.mode(), trial.history());
    }

    /** Uneven work, so that records finish out of offset order, and too slow to keep up. */
    private static ConsumerThreadHandler<String, String> start(Trial trial, String member, AtomicBoolean slow) {
        return trial.pool(member).workers(8).start(trial.recorded(member, record -> {
            if (slow.get()) {
                Deadline.pause(Duration.ofMillis(record.offset() % 7 == 0 ? 60 : 10));
            }
        }));
    }

    private static void awaitWork(Trial trial, String member) {
        Deadline.until(
                member + " to get going",
                () -> trial.offsets(member, Event.Kind.FINISHED).size() >= 50);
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
