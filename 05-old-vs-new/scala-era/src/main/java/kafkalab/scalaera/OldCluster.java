package kafkalab.scalaera;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import kafkalab.support.Deadline;
import kafkalab.support.process.RunFolder;
import org.apache.kafka.clients.admin.AdminClient;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.zookeeper.server.NIOServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;

/** A ZooKeeper server and two Kafka 1.1.1 brokers, which live as long as this JVM. One thread uses it. */
final class OldCluster {
    static final String LOOPBACK = "127.0.0.1";

    private final String zooKeeper = startZooKeeper();
    private final List<OldBroker> brokers;
    private final Znodes znodes;
    private int lastName;

    OldCluster() throws IOException, InterruptedException {
        var second = CompletableFuture.supplyAsync(() -> new OldBroker(2, zooKeeper));
        brokers = List.of(new OldBroker(1, zooKeeper), Deadline.get("old broker 2 to start", second));
        znodes = new Znodes(zooKeeper);
        brokers.forEach(broker -> broker.awaitKnowing(brokers.size()));
    }

    private static String startZooKeeper() throws IOException, InterruptedException {
        // The data is thrown away, so it needs neither a sync nor the default 64 MB of log.
        System.setProperty("zookeeper.forceSync", "no");
        System.setProperty("zookeeper.preAllocSize", "1024");
        File folder = RunFolder.newFolder("zookeeper").toFile();
        int tickMillis = 100; // Sessions expire on a tick. The usual one is 2 s.
        ZooKeeperServer server = new ZooKeeperServer(folder, folder, tickMillis);
        server.setMaxSessionTimeout(60_000);
        NIOServerCnxnFactory connections = new NIOServerCnxnFactory();
        connections.configure(new InetSocketAddress(InetAddress.getAllByName(LOOPBACK)[0], 0), 0);
        connections.startup(server);
        return LOOPBACK + ":" + connections.getLocalPort();
    }

    String zooKeeper() {
        return zooKeeper;
    }

    Znodes znodes() {
        return znodes;
    }

    /** Brokers 1 and 2. */
    List<OldBroker> brokers() {
        return brokers;
    }

    String address() {
        return brokers.get(0).address();
    }

    /** Broker 3, for the caller to stop. */
    OldBroker addBroker() {
        OldBroker third = new OldBroker(brokers.size() + 1, zooKeeper);
        third.awaitKnowing(brokers.size() + 1);
        return third;
    }

    String name(String hint) {
        lastName++;
        return hint + "-" + lastName;
    }

    /** A topic whose partitions are dealt to the brokers in turn, with one replica each. */
    String topic(int partitions) {
        Map<Integer, List<Integer>> replicas = new HashMap<>();
        for (int partition = 0; partition < partitions; partition++) {
            replicas.put(
                    partition, List.of(brokers.get(partition % brokers.size()).id()));
        }
        return topic(replicas);
    }

    /** For each partition, broker ids with the leader first. */
    String topic(Map<Integer, List<Integer>> replicas) {
        NewTopic topic = new NewTopic(name("orders"), replicas);
        try (var admin = AdminClient.create(Map.of("bootstrap.servers", address(), "retry.backoff.ms", 20))) {
            Deadline.get(
                    "topic " + topic.name(), admin.createTopics(List.of(topic)).all());
            return topic.name();
        }
    }

    /** Sends so many records to one partition. */
    List<RecordMetadata> send(String topic, int partition, int count) {
        Map<String, Object> config = new HashMap<>(Map.of("bootstrap.servers", address(), "acks", "all"));
        // A new topic has no leader for a moment. The producer of that time does not retry unless told to.
        config.putAll(Map.of("retries", 2_000, "retry.backoff.ms", 20, "max.in.flight.requests.per.connection", 1));
        try (var producer = new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
            List<Future<RecordMetadata>> sends = new ArrayList<>();
            for (int n = 0; n < count; n++) {
                sends.add(producer.send(new ProducerRecord<>(topic, partition, null, valueIn(topic))));
            }
            return sends.stream()
                    .map(send -> Deadline.get("the old broker to take a record", send))
                    .toList();
        }
    }

    /** The value of every record in a topic. */
    static String valueIn(String topic) {
        return "a record of " + topic;
    }
}
