package kafkalab.scalaera;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import kafka.metrics.KafkaMetricsReporter;
import kafka.server.KafkaConfig;
import kafka.server.KafkaServer;
import kafkalab.support.Deadline;
import kafkalab.support.process.RunFolder;
import org.apache.kafka.common.network.ListenerName;
import org.apache.kafka.common.utils.Time;
import scala.Option;
import scala.collection.JavaConverters;

/** A running Kafka 1.1.1 broker on a free port of 127.0.0.1. */
final class OldBroker implements AutoCloseable {
    private final Path folder = RunFolder.newFolder("broker");
    private final KafkaServer server;
    private final int port;

    OldBroker(int id, String zooKeeper) {
        Properties config = new Properties();
        config.setProperty("broker.id", Integer.toString(id));
        config.setProperty("zookeeper.connect", zooKeeper);
        config.setProperty("zookeeper.session.timeout.ms", "45000");
        config.setProperty("listeners", "PLAINTEXT://" + OldCluster.LOOPBACK + ":0");
        config.setProperty("log.dirs", folder.toString());
        config.setProperty("auto.create.topics.enable", "false");
        config.setProperty("auto.leader.rebalance.enable", "false");
        // The rest makes the broker small and quick. None of it suits production.
        config.setProperty("offsets.topic.num.partitions", "1");
        config.setProperty("offsets.topic.replication.factor", "1");
        config.setProperty("group.initial.rebalance.delay.ms", "0");
        config.setProperty("replica.fetch.backoff.ms", "20");
        config.setProperty("replica.fetch.wait.max.ms", "50");
        config.setProperty("log.cleaner.enable", "false");
        config.setProperty("log.index.size.max.bytes", "262144");
        server = new KafkaServer(
                new KafkaConfig(config, false),
                Time.SYSTEM,
                Option.empty(),
                JavaConverters.asScalaBuffer(List.<KafkaMetricsReporter>of()));
        server.startup();
        port = server.boundPort(ListenerName.normalised("PLAINTEXT"));
    }

    int id() {
        return server.config().brokerId();
    }

    int port() {
        return port;
    }

    String address() {
        return OldCluster.LOOPBACK + ":" + port;
    }

    Path folder() {
        return folder;
    }

    /** How long this broker keeps the offsets that are committed to Kafka. The lab leaves it at its default. */
    Duration offsetRetention() {
        return Duration.ofMinutes(server.config().offsetsRetentionMinutes());
    }

    /** A broker hears of the others from the controller, a moment after it has started. */
    void awaitKnowing(int brokers) {
        Deadline.until(
                "old broker " + id() + " to know of " + brokers + " brokers",
                () -> server.metadataCache().getAliveBrokers().size() == brokers);
    }

    /** Stops cleanly: the broker hands over the partitions that it leads. */
    @Override
    public void close() {
        server.shutdown();
    }
}
