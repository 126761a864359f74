package kafkalab.scalaera;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import kafkalab.scalaera.shared.ClientAttempt;
import kafkalab.scalaera.shared.Reply;
import kafkalab.support.Deadline;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.utils.Utils;

/** Points each of Kafka 1.1.1's three consumers at the lab's modern broker. */
record OldClientsOnNewBroker(String broker, String topic, String group) {
    Reply.OldClients run(OldCluster cluster) {
        return new Reply.OldClients(
                ClientAttempt.of(this::highLevel),
                ClientAttempt.of(this::lowLevel),
                ClientAttempt.of(this::java),
                ClientAttempt.of(() -> greetAsZooKeeperClient(broker)),
                ClientAttempt.of(() -> greetAsZooKeeperClient(cluster.zooKeeper())));
    }

    /** A ZooKeeper client only ever times out. Its first message, sent by hand, shows that more time would not help. */
    private static int greetAsZooKeeperClient(String address) throws IOException {
        ByteBuffer hello = ByteBuffer.allocate(48).putInt(44); // The length; a new session is mostly zeros.
        hello.putInt(0).putLong(0).putInt(6_000).putLong(0).putInt(16); // Version, zxid, timeout, id, password.
        try (Socket socket = new Socket(Utils.getHost(address), Utils.getPort(address))) {
            socket.setSoTimeout((int) Deadline.DEFAULT.toMillis());
            socket.getOutputStream().write(hello.array());
            return new DataInputStream(socket.getInputStream()).readInt(); // The length of the answer.
        }
    }

    /** It takes no address but ZooKeeper's, and a modern cluster has none. The broker's is all there is to try. */
    private int highLevel() {
        Map<String, String> settings = Map.of("zookeeper.connection.timeout.ms", "300");
        try (var consumer = HighLevelConsumer.connect(broker, group, settings)) {
            return consumer.streams(topic, 1).size();
        }
    }

    private int lowLevel() throws IOException {
        try (var consumer = LowLevelConsumer.connect(Utils.getHost(broker), Utils.getPort(broker))) {
            return consumer.fetch(topic, 0, 0).size();
        }
    }

    private int java() {
        Map<String, Object> config =
                Map.of("bootstrap.servers", broker, "group.id", group, "auto.offset.reset", "earliest");
        try (var consumer = new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer())) {
            consumer.subscribe(List.of(topic));
            return consumer.poll(Deadline.DEFAULT.toMillis()).count();
        }
    }
}
