package kafkalab.scalaera;

import java.util.List;
import java.util.Map;
import java.util.Properties;
import kafka.consumer.Consumer;
import kafka.consumer.ConsumerConfig;
import kafka.consumer.KafkaStream;
import kafka.javaapi.consumer.ConsumerConnector;
import kafkalab.support.Deadline;
import kafkalab.support.history.Recorder;

/** The old high-level consumer. Behind its Java interface is the Scala class {@code ZookeeperConsumerConnector}. */
@SuppressWarnings("deprecation") // It was deprecated by 1.1.1, and removed in 2.0.
record HighLevelConsumer(ConsumerConnector connector) implements AutoCloseable {
    static HighLevelConsumer connect(String zooKeeper, String group, Map<String, String> settings) {
        Properties config = new Properties();
        config.setProperty("zookeeper.connect", zooKeeper); // No broker is named: ZooKeeper knows them.
        config.setProperty("group.id", group);
        config.setProperty("consumer.id", "A");
        config.setProperty("auto.offset.reset", "smallest"); // The default is "largest".
        config.setProperty("auto.commit.enable", "false");
        // By default an iterator waits for ever, a session lasts 6 s, and the other waits are 0.1 to 2 s.
        config.setProperty("consumer.timeout.ms", Long.toString(Deadline.DEFAULT.toMillis()));
        config.setProperty("zookeeper.session.timeout.ms", "45000");
        config.setProperty("rebalance.backoff.ms", "50");
        config.setProperty("rebalance.max.retries", "900");
        config.setProperty("refresh.leader.backoff.ms", "20");
        config.setProperty("offsets.channel.backoff.ms", "20");
        config.setProperty("fetch.wait.max.ms", "20");
        config.putAll(settings);
        return new HighLevelConsumer(Consumer.createJavaConsumerConnector(new ConsumerConfig(config)));
    }

    /** Joins the group. Each stream is a blocking iterator over some of the topic's partitions. */
    List<KafkaStream<byte[], byte[]>> streams(String topic, int count) {
        return connector.createMessageStreams(Map.of(topic, count)).getOrDefault(topic, List.of());
    }

    /** Notes in a history which partitions this member owns. Call it before {@link #streams}. */
    void recordRebalances(Recorder member) {
        connector.setConsumerRebalanceListener(new RebalanceRecording(member));
    }

    @Override
    public void close() {
        connector.shutdown();
    }
}
