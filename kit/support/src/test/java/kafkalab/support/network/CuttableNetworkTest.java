package kafkalab.support.network;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import kafkalab.support.Deadline;
import kafkalab.support.Lab;
import kafkalab.support.SampleData;
import kafkalab.support.cluster.Ports;
import kafkalab.support.junit.LabTest;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@LabTest
class CuttableNetworkTest {
    @BeforeEach
    void needsPlaintext(Lab lab) {
        lab.requireLabBroker("puts a relay in front of the broker");
    }

    @Test
    void aMemberThatIsCutOffIsEvictedAndComesBackWithTheNetwork(Lab lab) {
        String topic = lab.topic("orders", 1);
        String group = lab.group("shop");
        try (CuttableNetwork network = CuttableNetwork.to(lab.cluster().address());
                KafkaConsumer<String, String> consumer = consumer(network, group)) {
            consumer.subscribe(List.of(topic));
            lab.send(SampleData.roundRobin(topic, 1, 1));
            Deadline.until("the first record", () -> polls(consumer));

            network.silence();
            lab.send(SampleData.roundRobin(topic, 1, 1));
            Deadline.until("the eviction", () -> {
                assertThat(polls(consumer)).isFalse();
                return lab.groups().describe(group).members().isEmpty();
            });

            network.restore();
            Deadline.until("a record after the silence", () -> polls(consumer));
        }
    }

    @Test
    void aNewConnectionIsNeitherAnsweredNorClosedUntilTheNetworkCloses(Lab lab) throws IOException {
        CuttableNetwork network = CuttableNetwork.to(lab.cluster().address());
        network.silence();
        int port = AdvertisedPorts.portsOf(network.bootstrapServers()).get(0);
        try (network;
                Socket socket = new Socket()) {
            socket.connect(Ports.onLoopback(port));
            // An ApiVersions request, which any broker answers at once.
            socket.getOutputStream().write(new byte[] {0, 0, 0, 10, 0, 18, 0, 0, 0, 0, 0, 1, 0, 0});
            socket.setSoTimeout(200);
            assertThatExceptionOfType(SocketTimeoutException.class).isThrownBy(socket.getInputStream()::read);

            network.restore();
            socket.setSoTimeout((int) Deadline.DEFAULT.toMillis());
            assertThat(socket.getInputStream().read()).isNotNegative();
            network.silence();
        }
    }

    @Test
    void eachBrokersPortIsReplacedAndNoOther() {
        AdvertisedPorts ports = new AdvertisedPorts();
        ports.redirect(1, 2);
        ports.redirect(2, 3);
        byte[] response = addresses(1, 2, 9);

        ports.replaceIn(response);

        assertThat(response).isEqualTo(addresses(2, 3, 9));
    }

    @Test
    void aBrokerOnAnotherMachineIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> AdvertisedPorts.portsOf("kafka.invalid:9092"))
                .withMessageContaining("kafka.invalid:9092");
    }

    private static byte[] addresses(int... ports) {
        ByteBuffer bytes = ByteBuffer.allocate(13 * ports.length);
        for (int port : ports) {
            bytes.put(AdvertisedPorts.HOST.getBytes(US_ASCII)).putInt(port);
        }
        return bytes.array();
    }

    private static boolean polls(KafkaConsumer<String, String> consumer) {
        return !consumer.poll(Duration.ofMillis(20)).isEmpty();
    }

    private static KafkaConsumer<String, String> consumer(CuttableNetwork network, String group) {
        Map<String, Object> config = Map.of(
                "bootstrap.servers",
                network.bootstrapServers(),
                "group.id",
                group,
                "auto.offset.reset",
                "earliest",
                "enable.auto.commit",
                false,
                "fetch.max.wait.ms",
                20,
                "heartbeat.interval.ms",
                100,
                "session.timeout.ms",
                1000);
        return new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer());
    }
}
