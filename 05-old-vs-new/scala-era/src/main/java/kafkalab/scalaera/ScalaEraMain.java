package kafkalab.scalaera;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import kafkalab.scalaera.shared.MessageLine;
import kafkalab.scalaera.shared.Reply;
import kafkalab.scalaera.shared.Request;
import kafkalab.support.history.History;
import kafkalab.support.process.ChildJvm;
import org.apache.kafka.common.utils.Utils;

/**
 * The child JVM of lesson 05. It starts ZooKeeper and Kafka 1.1.1, and then answers the lesson's requests, one at a
 * time. This JVM ends when its parent does.
 */
public final class ScalaEraMain {
    private ScalaEraMain() {}

    public static void main(String[] args) {
        BlockingQueue<String> requests = new LinkedBlockingQueue<>();
        ChildJvm.followParent(requests::add);
        History history = History.printingTo(System.out);
        try {
            OldCluster cluster = new OldCluster();
            while (true) {
                Object request = MessageLine.parse(requests.take().substring(MessageLine.PREFIX.length()));
                System.out.println(MessageLine.format(serve(request, cluster, history)));
            }
        } catch (Exception | Error e) {
            System.out.println(MessageLine.format(new Reply.Failure(Utils.stackTrace(e))));
            Runtime.getRuntime().halt(1); // The servers' threads would keep this JVM alive.
        }
    }

    private static Reply serve(Object request, OldCluster cluster, History history) {
        if (request instanceof Request.Membership) {
            return ZooKeeperMembership.run(cluster, history);
        } else if (request instanceof Request.Offsets) {
            return ZooKeeperOffsets.run(cluster);
        } else if (request instanceof Request.Storage) {
            return ZooKeeperContents.run(cluster);
        } else if (request instanceof Request.Threads) {
            return StreamsAndFetchers.run(cluster);
        } else if (request instanceof Request.LeaderChange) {
            return LeaderByHand.run(cluster);
        } else if (request instanceof Request.OldClients clients) {
            return new OldClientsOnNewBroker(clients.newBroker(), clients.topic(), clients.group()).run(cluster);
        } else if (request instanceof Request.NewTopic) {
            return new Reply.Topic(cluster.topic(1), cluster.address(), cluster.zooKeeper());
        } else if (request instanceof Request.Send send) {
            cluster.send(send.topic().name(), 0, send.records()).forEach(sent -> history.produced(sent, null));
            return send.topic();
        } else if (request instanceof Request.Release release) {
            return new OffsetMigration(cluster, release.topic(), release.group())
                    .release(release.offsetStorage(), history.member(release.offsetStorage()));
        }
        throw new IllegalArgumentException("Nothing serves " + request);
    }
}
