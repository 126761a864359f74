package kafkalab.scalaera;

import kafkalab.scalaera.shared.Reply;

/** Sends a record, and then copies out every znode, so that the lesson can search them for it. */
final class ZooKeeperContents {
    private ZooKeeperContents() {}

    static Reply.Storage run(OldCluster cluster) {
        String topic = cluster.topic(1);
        cluster.send(topic, 0, 1);
        return new Reply.Storage(
                topic,
                OldCluster.valueIn(topic),
                cluster.znodes().walk("/"),
                cluster.brokers().get(0).folder().toString());
    }
}
