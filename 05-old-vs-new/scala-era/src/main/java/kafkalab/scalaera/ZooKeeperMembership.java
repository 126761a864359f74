package kafkalab.scalaera;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import kafkalab.scalaera.shared.Reply;
import kafkalab.scalaera.shared.Znode;
import kafkalab.support.Deadline;
import kafkalab.support.history.History;
import kafkalab.support.process.ChildJvm;
import kafkalab.support.process.ChildTask;
import org.apache.kafka.common.TopicPartition;

/** Two high-level consumers share a topic. B is killed, and ZooKeeper tells A. */
final class ZooKeeperMembership {
    private static final int PARTITIONS = 2;

    private ZooKeeperMembership() {}

    static Reply.Membership run(OldCluster cluster, History history) {
        Znodes znodes = cluster.znodes();
        String topic = cluster.topic(PARTITIONS);
        String group = cluster.name("billing");
        try (var a = HighLevelConsumer.connect(cluster.zooKeeper(), group, Map.of());
                ChildJvm b = ChildJvm.of(new ConsumerB(cluster.zooKeeper(), group, topic))
                        .linesTo(history::accept)
                        .start()) {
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
    private record ConsumerB(String zooKeeper, String group, String topic) implements ChildTask {
        @Override
        public void run(BlockingQueue<String> fromParent) throws InterruptedException {
            Map<String, String> settings = Map.of(
                    "consumer.id", "B",
                    "zookeeper.session.timeout.ms", "2000",
                    "zookeeper.connection.timeout.ms", "45000");
            HighLevelConsumer b = HighLevelConsumer.connect(zooKeeper, group, settings);
            b.recordRebalances(History.printingTo(System.out).member("B"));
            b.streams(topic, 1);
            System.out.println("joined");
            fromParent.take(); // Nothing comes but the kill.
        }
    }
}
