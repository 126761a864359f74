package kafkalab.scalaera;

import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import kafkalab.scalaera.shared.ReplyLine;
import kafkalab.scalaera.shared.Reply;
import kafkalab.support.history.History;
import kafkalab.support.process.ChildJvm;
import org.apache.kafka.common.utils.Utils;

/**
 * The child JVM of lesson 05. It starts ZooKeeper and Kafka 1.1.1, and then answers the lesson's requests, one at a
 * time. A request is a line of words. This JVM ends when its parent does.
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
                List<String> words = List.of(requests.take().split(" ", -1));
                System.out.println(ReplyLine.format(serve(words, cluster, history)));
            }
        } catch (Exception | Error e) {
            System.out.println(ReplyLine.format(new Reply.Failure(Utils.stackTrace(e))));
            Runtime.getRuntime().halt(1); // The servers' threads would keep this JVM alive.
        }
    }

    private static Reply serve(List<String> words, OldCluster cluster, History history) {
        return switch (words.get(0)) {
            case "membership" -> ZooKeeperMembership.run(cluster, history);
            case "offsets" -> ZooKeeperOffsets.run(cluster);
            case "storage" -> ZooKeeperContents.run(cluster);
            case "threads" -> StreamsAndFetchers.run(cluster);
            case "leader-change" -> LeaderByHand.run(cluster);
            case "old-clients" -> OldClientsOnNewBroker.run(words.get(1), words.get(2), words.get(3));
            case "topic" -> new Reply.Topic(cluster.topic(1), cluster.address(), cluster.zooKeeper());
            case "send" -> {
                cluster.send(words.get(1), 0, Integer.parseInt(words.get(2)))
                        .forEach(sent -> history.produced(sent, null));
                yield new Reply.Topic(words.get(1), cluster.address(), cluster.zooKeeper());
            }
            case "release" ->
                new OffsetMigration(cluster, words.get(1), words.get(2))
                        .release(words.get(3), history.member(words.get(3)));
            default -> throw new IllegalArgumentException("There is no request \"" + words.get(0) + "\".");
        };
    }
}
