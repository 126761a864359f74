package kafkalab.scalaera;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import kafkalab.scalaera.shared.Reply;
import kafkalab.scalaera.shared.Znode;
import kafkalab.support.Deadline;
import kafkalab.support.history.History;
import kafkalab.support.process.ChildJvm;
import org.apache.kafka.common.TopicPartition;

/** Two high-level consumers share a topic. B is killed, and ZooKeeper tells A. */
public final class ZooKeeperMembership {
    private static final int PARTITIONS = 2;

    private ZooKeeperMembership() {}

    static Reply.Membership run(OldCluster cluster, History history) {
        Znodes znodes = cluster.znodes();
        String topic = cluster.topic(PARTITIONS);
        String group = cluster.name("billing");
        try (var a = HighLevelConsumer.connect(cluster.zooKeeper(), group, Map.of());
                ChildJvm b = ChildJvm.of(ZooKeeperMembership.class)
                        .linesTo(history::accept)
                        .start(cluster.zooKeeper(), group, topic)) {
            a.recordRebalances(history.member("A"));
            a.streams(topic, 1);
            b.awaitLine("joined");
            List<Znode> before = awaitSharedBy(2, znodes, group);
            Deadline.pause(Duration.ofMillis(200)); // Gives this step some width in the picture.

            long killed = System.nanoTime();
            b.kill();
            history.member("B").crashed();
            Deadline.until(
                    "the session of B to expire",
                    () -> Znode.below("ids", znodes.ofGroup(group)).size() == 1);
            Duration nodeGone = Duration.ofNanos(System.nanoTime() - killed);
            List<Znode> after = awaitSharedBy(1, znodes, group);
            Duration takenOver = Duration.ofNanos(System.nanoTime() - killed);
            Deadline.pause(Duration.ofMillis(200));
            // A stops here, which the old consumer does not tell its listener.
            history.member("A")
                    .onPartitionsRevoked(List.of(new TopicPartition(topic, 0), new TopicPartition(topic, 1)));
            return new Reply.Membership(before, after, nodeGone, takenOver);
        }
    }

    /** The group's znodes, once it has so many members and they own all partitions between them. */
    private static List<Znode> awaitSharedBy(int members, Znodes znodes, String group) {
        Deadline deadline = Deadline.waitingFor(members + " old consumers to own every partition");
        for (; ; deadline.check()) {
            List<Znode> nodes = znodes.ofGroup(group);
            List<String> owners = Znode.below("owners", nodes).stream()
                    .map(Znode::data)
                    .filter(owner -> !owner.isEmpty())
                    .toList();
            if (Znode.below("ids", nodes).size() == members
                    && owners.size() == PARTITIONS
                    && owners.stream().distinct().count() == members) {
                return nodes;
            }
            Deadline.pause(Duration.ofMillis(10));
        }
    }

    /** Member B, in a JVM of its own so that it can be killed. */
    public static void main(String[] args) {
        ChildJvm.followParent(command -> {});
        Map<String, String> settings = Map.of(
                "consumer.id", "B",
                "zookeeper.session.timeout.ms", "2000",
                "zookeeper.connection.timeout.ms", "45000");
        HighLevelConsumer b = HighLevelConsumer.connect(args[0], args[1], settings);
        b.recordRebalances(History.printingTo(System.out).member("B"));
        b.streams(args[2], 1);
        System.out.println("joined");
        Deadline.pause(Deadline.DEFAULT.multipliedBy(2));
    }
}
