package kafkalab.scalaera;

import java.io.IOException;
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
    static Reply.OldClients run(String broker, String topic, String group) {
        var clients = new OldClientsOnNewBroker(broker, topic, group);
        return new Reply.OldClients(
                ClientAttempt.of(clients::highLevel), ClientAttempt.of(clients::lowLevel), ClientAttempt.of(clients::java));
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
