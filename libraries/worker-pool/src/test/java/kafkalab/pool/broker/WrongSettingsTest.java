package kafkalab.pool.broker;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Map;
import kafkalab.pool.ConsumerThreadHandler;
import kafkalab.pool.PoolState.Status;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.SampleData;
import kafkalab.support.junit.EachGroupMode;
import kafkalab.support.junit.LabTest;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;

/** A pool that was given a wrong name must not look like one with nothing to do. */
@LabTest
class WrongSettingsTest {
    @EachGroupMode
    void aMisspeltTopicIsNamedAndNotCreatedAndIsReadOnceItExists(GroupMode mode, Lab lab) {
        Rig rig = Rig.of(lab, mode, "orders", 1);
        String misspelt = lab.topics().name("odrers");
        rig.send(1, 1);
        try (var pool = rig.pool("A").topics(rig.topic(), misspelt).start(record -> {})) {
            rig.awaitAllCommitted();
            assertThat(Deadline.get("the topics", lab.admin().listTopics().names()))
                    .doesNotContain(misspelt);
            Deadline.until("the state", () -> pool.state().toString().matches("TOPIC_MISSING.*" + misspelt + ".*"));

            lab.topics().create(misspelt, 1, Map.of());
            lab.send(SampleData.keyed(misspelt, 1, 1));
            Deadline.until(
                    "its record",
                    () -> pool.snapshot().finished() == 2 && pool.state().status() == Status.RUNNING);
        }
    }

    @Test
    void anAddressWhereNoBrokerAnswersIsNamed() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
            String address = "127.0.0.1:" + silent.getLocalPort();
            Map<String, Object> config = Map.of("bootstrap.servers", address, "group.id", "g");
            try (var pool = ConsumerThreadHandler.builder(config, new StringDeserializer(), new StringDeserializer())
                    .topics("orders")
                    .start(record -> {})) {
                Deadline.until("the state", () -> pool.state().reason().contains(address + " has not answered"));

                assertThat(pool.state().status()).isEqualTo(Status.CONNECTING);
            }
        }
    }
}
