package kafkalab.oldvsnew.experiments.groups;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kafkalab.oldvsnew.Polling;
import kafkalab.oldvsnew.Settings;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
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
    private static final Duration LEAVES_AFTER = Duration.ofSeconds(10);
    private static final Duration LIMIT = Duration.ofMinutes(2);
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
        try (var cluster = EmbeddedCluster.start(ONE_MINUTE);
                var forgetful = new Lab(cluster, lab.out())) {
            return watch(forgetful);
        }
    }

    private static Result watch(Lab lab) {
        String topic = lab.topic("orders", 1);
        lab.send(SampleData.dealt(topic, 1, 1));
        List<Member> stayers =
                MODES.stream().map(mode -> Member.commit(lab, topic, mode)).toList();
        try {
            List<Member> leavers =
                    MODES.stream().map(mode -> Member.commit(lab, topic, mode)).toList();
            try {
                Deadline.pause(LEAVES_AFTER); // Heartbeats go on in the background.
            } finally {
                leavers.forEach(member -> member.consumer().close());
            }
            Map<GroupMode, Duration> expired = awaitExpiry(lab, leavers);
            List<GroupMode> kept = stayers.stream()
                    .filter(member -> member.hasCommit(lab))
                    .map(Member::mode)
                    .toList();
            return new Result(expired, kept);
        } finally {
            stayers.forEach(member -> member.consumer().close());
        }
    }

    private static Map<GroupMode, Duration> awaitExpiry(Lab lab, List<Member> leavers) {
        Map<GroupMode, Duration> expired = new HashMap<>();
        Deadline deadline = Deadline.waitingFor("the offsets of the empty groups to expire", LIMIT);
        while (expired.size() < leavers.size()) {
            deadline.check();
            Deadline.pause(Duration.ofMillis(200));
            leavers.stream()
                    .filter(member -> !member.hasCommit(lab))
                    .forEach(member -> expired.putIfAbsent(member.mode(), member.sinceCommit()));
        }
        return expired;
    }

    /** The only member of a group, which has committed once. */
    private record Member(GroupMode mode, String group, KafkaConsumer<String, String> consumer, long committedAt) {
        static Member commit(Lab lab, String topic, GroupMode mode) {
            String group = lab.group("billing");
            var consumer = new KafkaConsumer<String, String>(Settings.inGroup(lab.connection(), mode, group));
            consumer.subscribe(List.of(topic));
            Polling.read(consumer, 1);
            consumer.commitSync();
            return new Member(mode, group, consumer, System.nanoTime());
        }

        boolean hasCommit(Lab lab) {
            return !lab.groups().committed(group).isEmpty();
        }

        Duration sinceCommit() {
            return Duration.ofNanos(System.nanoTime() - committedAt);
        }
    }

    /** When each empty group lost its commit, and which of the groups with a member still had theirs. */
    public record Result(Map<GroupMode, Duration> expiredAfter, List<GroupMode> kept) implements Observation {
        @Override
        public void narrate(Narrator out) {
            Table table =
                    new Table("protocol", "the member stays", "it leaves " + LEAVES_AFTER.toSeconds() + " s later");
            for (GroupMode mode : MODES) {
                table.row(
                        mode,
                        kept.contains(mode) ? "kept" : "expired",
                        "expired " + secondsUntilExpiry(mode) + " s after the commit");
            }
            out.table(table);
            out.answer(
                    "Classic counts from %s, and KIP-848 from %s. %d of 2 groups with a member kept their commit.",
                    start(GroupMode.CLASSIC_EAGER), start(GroupMode.KIP_848), kept.size());
        }

        private long secondsUntilExpiry(GroupMode mode) {
            return expiredAfter.getOrDefault(mode, LIMIT).toSeconds();
        }

        private String start(GroupMode mode) {
            return secondsUntilExpiry(mode) < 60 + LEAVES_AFTER.toSeconds() / 2 ? "the commit" : "the leave";
        }
    }
}
