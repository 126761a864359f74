package kafkalab.pool.experiments.failures;

import static java.util.function.Predicate.not;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import kafkalab.pool.ConsumerThreadHandler;
import kafkalab.pool.experiments.RecordedGroup;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.LoopThread;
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
        List<GroupMode> skipped = modes.stream().filter(not(lab::supports)).toList();
        Stream<GroupMode> supported = modes.stream().filter(lab::supports);
        return new Result(supported.map(mode -> restart(lab, mode)).toList(), skipped);
    }

    private Run restart(Lab lab, GroupMode mode) {
        RecordedGroup group = RecordedGroup.of(lab, mode, name(), 4);
        AtomicBoolean busy = new AtomicBoolean(true);
        try (var producer = LoopThread.start("producer", () -> produce(group, busy), () -> busy.set(false));
                var a = start(group, "A", busy)) {
            awaitWork(group, "A");
            try (var b = start(group, "B", busy)) {
                lab.groups().awaitSettled(group.id(), 2, 4);
                awaitWork(group, "B");
                a.close();
                lab.groups().awaitSettled(group.id(), 1, 4);
                producer.close();
                group.awaitAllCommitted();
            }
        }
        return new Run(mode, group.history());
    }

    private static void produce(RecordedGroup group, AtomicBoolean busy) {
        while (busy.get()) {
            group.send(50, 100);
            Deadline.pause(Duration.ofMillis(80));
        }
    }

    /** Uneven work, so that records finish out of offset order, and too slow to keep up. */
    private static ConsumerThreadHandler<String, String> start(RecordedGroup group, String member, AtomicBoolean busy) {
        return group.pool(member).workers(8).start(group.recorded(member, record -> {
            if (busy.get()) {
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

    /** A restart for each group mode that the cluster has, and the modes that it lacks. */
    public record Result(List<Run> runs, List<GroupMode> skipped) implements Observation {
        @Override
        public void narrate(Narrator out) {
            long twice = 0;
            for (Run run : runs) {
                out.line("%s:", run.mode());
                out.owners(run.history());
                out.verdict(run.history().check());
                out.blank();
                twice += run.history().check().replays();
            }
            skipped.forEach(mode -> out.line("%s: skipped, since this cluster refuses it. It needs Kafka 4.0.", mode));
            out.answer("%d records ran twice.", twice);
        }
    }
}
