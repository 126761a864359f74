package kafkalab.oldvsnew.experiments.groups;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import kafkalab.oldvsnew.experiments.bridge.ScalaEra;
import kafkalab.scalaera.shared.Reply;
import kafkalab.scalaera.shared.Request;
import kafkalab.scalaera.shared.Znode;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.Polling;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import kafkalab.support.history.History;
import kafkalab.support.process.ChildJvm;
import kafkalab.support.process.ChildTask;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** In each era, A and B share two partitions and B's JVM is killed. The old half is {@code ZooKeeperMembership}. */
public final class Membership implements Experiment<Membership.Result> {
    private static final int PARTITIONS = 2;

    @Override
    public String name() {
        return "membership";
    }

    @Override
    public String question() {
        return "Who knows that B is in the group? And who notices when B is killed?";
    }

    @Override
    public Result run(Lab lab) {
        lab.requireLabBroker("needs a session timeout of 2 s");
        History oldHistory = lab.history("Kafka 1.1.1: B is killed, and its ZooKeeper session expires");
        var old = ScalaEra.ask(new Request.Membership(), oldHistory);
        CoordinatorsView today = killB(lab);
        return new Result(old.await(), oldHistory, today);
    }

    private static CoordinatorsView killB(Lab lab) {
        String topic = lab.topic("orders", PARTITIONS);
        String group = lab.group("billing");
        History history = lab.history("Today: B is killed, and its session with the coordinator expires");
        var settings = lab.consumerSettings().mode(GroupMode.CLASSIC_EAGER).group(group);
        var ofB = settings.with(ConsumerConfig.CLIENT_ID_CONFIG, "B")
                .with(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, 2_000); // The default is 45 s.
        try (var a = new KafkaConsumer<String, String>(
                        settings.with(ConsumerConfig.CLIENT_ID_CONFIG, "A").toMap());
                ChildJvm b = ChildJvm.of(new ConsumerB(ofB.toMap(), topic))
                        .linesTo(history::accept)
                        .start()) {
            a.subscribe(List.of(topic), history.member("A"));
            ConsumerGroupDescription before = awaitSharedBy(2, a, lab, group);

            long killed = System.nanoTime();
            b.kill();
            history.member("B").crashed();
            ConsumerGroupDescription after = awaitSharedBy(1, a, lab, group);
            Duration takenOver = Duration.ofNanos(System.nanoTime() - killed);
            return new CoordinatorsView(before.coordinator().id(), members(before), members(after), takenOver);
        }
    }

    private static ConsumerGroupDescription awaitSharedBy(int members, KafkaConsumer<?, ?> a, Lab lab, String group) {
        Deadline deadline = Deadline.waitingFor(members + " members to own every partition");
        for (; ; deadline.check()) {
            a.poll(Polling.TIMEOUT);
            if (a.assignment().size() != PARTITIONS / members) {
                continue;
            }
            ConsumerGroupDescription view = lab.groups().describe(group);
            Map<String, List<Integer>> owners = members(view);
            if (owners.size() == members
                    && owners.values().stream().mapToInt(List::size).sum() == PARTITIONS) {
                return view;
            }
        }
    }

    private static Map<String, List<Integer>> members(ConsumerGroupDescription group) {
        Map<String, List<Integer>> members = new TreeMap<>();
        for (MemberDescription member : group.members()) {
            members.put(
                    member.clientId(),
                    member.assignment().topicPartitions().stream()
                            .map(TopicPartition::partition)
                            .sorted()
                            .toList());
        }
        return members;
    }

    /** Member B, in a JVM of its own so that it can be killed. */
    private record ConsumerB(Map<String, Object> config, String topic) implements ChildTask {
        @Override
        public void run(BlockingQueue<String> fromParent) {
            try (var b = new KafkaConsumer<String, String>(config)) {
                b.subscribe(List.of(topic), History.printingTo(System.out).member("B"));
                while (true) {
                    b.poll(Polling.TIMEOUT);
                }
            }
        }
    }

    /** The coordinator's view of the group: each member's partitions, before and after the kill. */
    public record CoordinatorsView(
            int coordinator, Map<String, List<Integer>> before, Map<String, List<Integer>> after, Duration takenOver) {}

    /** The same kill in both eras. */
    public record Result(Reply.Membership old, History oldHistory, CoordinatorsView today) implements Observation {
        private static final String TWO_COLUMNS = "%-44s%s";

        @Override
        public void narrate(Narrator out) {
            out.line("Kafka 1.1.1: the group is a part of ZooKeeper's tree.");
            out.block(sideBySide(Znode.tree(old.before()), Znode.tree(old.after())));
            out.blank();
            out.owners(oldHistory);
            out.blank();
            out.line("Today: the group is known to its coordinator, broker %d.", today.coordinator());
            out.table(new Table("moment", "members and their partitions")
                    .row("with B", today.before())
                    .row("after the kill", today.after()));
            out.line("B's session is 2 s in both. The default was 6 s, and is 45 s.");
            out.answer(
                    "ZooKeeper removed B's node after %d ms, and A owned everything %d ms later. Today's coordinator"
                            + " gave A everything after %d ms.",
                    old.nodeGone().toMillis(),
                    old.takenOver().minus(old.nodeGone()).toMillis(),
                    today.takenOver().toMillis());
        }

        private static List<String> sideBySide(List<String> before, List<String> after) {
            List<String> lines = new ArrayList<>(List.of(TWO_COLUMNS.formatted("with B", "after the kill")));
            for (int row = 0; row < before.size(); row++) {
                lines.add(TWO_COLUMNS.formatted(before.get(row), row < after.size() ? after.get(row) : ""));
            }
            return lines;
        }
    }
}
