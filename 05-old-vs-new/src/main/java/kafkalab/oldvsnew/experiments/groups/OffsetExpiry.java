package kafkalab.oldvsnew.experiments.groups;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.Polling;
import kafkalab.support.SampleData;
import kafkalab.support.cluster.EmbeddedCluster;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import picocli.CommandLine.Command;

/** Waits for commits to expire. The shortest retention is a minute, so this runs only when it is named. */
@Command // It has no options, and picocli takes only an annotated class.
public final class OffsetExpiry implements Experiment<OffsetExpiry.Result> {
    private static final Map<String, String> ONE_MINUTE =
            Map.of("offsets.retention.minutes", "1", "offsets.retention.check.interval.ms", "200");
    private static final Duration STEP = Duration.ofSeconds(5);
    private static final List<GroupMode> MODES = List.of(GroupMode.CLASSIC_EAGER, GroupMode.KIP_848);

    @Override
    public String name() {
        return "offset-expiry";
    }

    @Override
    public String question() {
        return "Offsets are kept for 60 s. From when? (This takes over a minute.)";
    }

    @Override
    public boolean onlyByName() {
        return true;
    }

    @Override
    public Result run(Lab lab) {
        List<CommittedGroup> groups = new ArrayList<>();
        try (var cluster = EmbeddedCluster.start(ONE_MINUTE);
                var forgetful = new Lab(cluster, lab.out())) {
            try {
                return watch(forgetful, groups);
            } finally {
                groups.forEach(CommittedGroup::leave);
            }
        }
    }

    /** The control commits and leaves between the others' commit and their leave, so its expiry parts the two rules. */
    private static Result watch(Lab lab, List<CommittedGroup> groups) {
        String topic = lab.topic("orders", 1);
        lab.send(SampleData.roundRobin(topic, 1, 1));
        List<CommittedGroup> stayers = commit(lab, topic, MODES, groups);
        List<CommittedGroup> leavers = commit(lab, topic, MODES, groups);
        Deadline.pause(STEP); // Heartbeats go on in the background.
        CommittedGroup control = commit(lab, topic, MODES.subList(0, 1), groups).get(0);
        control.leave();
        Deadline.pause(STEP);
        leavers.forEach(CommittedGroup::leave);

        awaitExpiry(List.of(control));
        List<GroupMode> outlastedTheControl = stillCommitted(leavers);
        awaitExpiry(leavers);
        return new Result(outlastedTheControl, stillCommitted(stayers));
    }

    private static List<CommittedGroup> commit(Lab lab, String topic, List<GroupMode> modes, List<CommittedGroup> all) {
        for (GroupMode mode : modes) {
            String group = lab.group("billing");
            var consumer = new KafkaConsumer<String, String>(
                    lab.consumerSettings().mode(mode).group(group).toMap());
            all.add(new CommittedGroup(lab, mode, group, consumer));
            consumer.subscribe(List.of(topic));
            Polling.take(1, () -> consumer.poll(Polling.TIMEOUT));
            consumer.commitSync();
        }
        return List.copyOf(all.subList(all.size() - modes.size(), all.size()));
    }

    private static void awaitExpiry(List<CommittedGroup> groups) {
        Deadline.until(
                "the offsets of an empty group to expire",
                Duration.ofMinutes(2),
                () -> stillCommitted(groups).isEmpty());
    }

    private static List<GroupMode> stillCommitted(List<CommittedGroup> groups) {
        return groups.stream()
                .filter(CommittedGroup::hasCommit)
                .map(CommittedGroup::mode)
                .toList();
    }

    /** A group of one member, which has committed once. */
    private record CommittedGroup(Lab lab, GroupMode mode, String id, KafkaConsumer<String, String> consumer) {
        boolean hasCommit() {
            return !lab.groups().committed(id).isEmpty();
        }

        void leave() {
            consumer.close();
        }
    }

    /** The protocols whose empty group expired after the control, and those whose group with a member never did. */
    public record Result(List<GroupMode> countsFromTheLeave, List<GroupMode> kept) implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.line("Each group commits at 0 s. A control group commits and leaves at 5 s.");
            Table table = new Table("protocol", "the member stays", "it leaves at 10 s");
            for (GroupMode mode : MODES) {
                table.row(
                        mode,
                        kept.contains(mode) ? "kept" : "expired",
                        "expired " + (countsFromTheLeave.contains(mode) ? "after" : "before") + " the control");
            }
            out.table(table);
            out.answer(
                    "Classic counts from %s, and KIP-848 from %s. %d of 2 groups with a member kept their commit.",
                    start(GroupMode.CLASSIC_EAGER), start(GroupMode.KIP_848), kept.size());
        }

        private String start(GroupMode mode) {
            return countsFromTheLeave.contains(mode) ? "the leave" : "the commit";
        }
    }
}
