package kafkalab.scalaera;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import kafkalab.scalaera.shared.Reply;
import kafkalab.scalaera.shared.Znode;
import kafkalab.support.Deadline;

/** A high-level consumer reads five records of eight and never calls commit. Its timer writes the offset to a znode. */
@SuppressWarnings("deprecation")
final class ZooKeeperOffsets {
    private static final int SENT = 8;
    private static final long READ = 5;

    private ZooKeeperOffsets() {}

    static Reply.Offsets run(OldCluster cluster) {
        String topic = cluster.topic(1);
        String group = cluster.name("billing");
        cluster.send(topic, 0, SENT);

        // Auto-commit is on by default, every 60 s.
        Map<String, String> settings = Map.of("auto.commit.enable", "true", "auto.commit.interval.ms", "50");
        try (var consumer = HighLevelConsumer.connect(cluster.zooKeeper(), group, settings)) {
            var records = consumer.streams(topic, 1).get(0).iterator();
            for (int n = 0; n < READ; n++) {
                records.next();
            }
            Deadline.until(
                    "auto-commit to write a znode",
                    () -> Objects.equals(cluster.znodes().offset(group, topic), READ));
        }
        List<Znode> leftBehind = cluster.znodes().ofGroup(group);

        try (var next = HighLevelConsumer.connect(cluster.zooKeeper(), group, Map.of())) {
            long resumedAt = next.streams(topic, 1).get(0).iterator().next().offset();
            return new Reply.Offsets(
                    leftBehind, resumedAt, cluster.brokers().get(0).offsetRetention());
        }
    }
}
