package kafkalab.support.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import kafkalab.support.Deadline;
import kafkalab.support.Lab;
import kafkalab.support.LabException;
import kafkalab.support.console.Narrator;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Test;

class EmbeddedClusterTest {
    private static final int LABS = 8;

    @Test
    void eightStartAtOnce() {
        CountDownLatch allUp = new CountDownLatch(LABS);
        List<FutureTask<String>> labs = Stream.generate(() -> new FutureTask<>(() -> {
                    try (Cluster cluster = EmbeddedCluster.start()) {
                        allUp.countDown();
                        Deadline.await("the other brokers", allUp);
                        return idOf(cluster);
                    }
                }))
                .limit(LABS)
                .toList();

        labs.forEach(lab -> new Thread(lab).start());

        assertThat(labs)
                .map(lab -> Deadline.get("a broker", Deadline.DEFAULT.multipliedBy(3), lab))
                .doesNotHaveDuplicates();
    }

    @Test
    void aChosenPortThatIsTakenBeforeTheBindIsReplaced() throws IOException {
        AtomicInteger attempts = new AtomicInteger();
        try (ServerSocket taken = listen(0);
                Cluster cluster = EmbeddedCluster.start(
                        Map.of(), () -> attempts.incrementAndGet() == 1 ? taken.getLocalPort() : Ports.free())) {
            assertThat(cluster.address()).isNotEqualTo(Ports.address(taken.getLocalPort()));
            assertThat(idOf(cluster)).isNotEmpty();
        }
    }

    @Test
    void noTwoListenersAreGivenTheSamePort() {
        // Linux picks at random among some 7,000 ports, so 500 picks all but surely hold a pair.
        assertThat(Stream.generate(Ports::free).limit(500)).doesNotHaveDuplicates();
    }

    @Test
    void aNamedPortIsRefusedWhileTakenAndUsedOnceFree() throws IOException {
        int port;
        try (ServerSocket taken = listenOnALowPort()) {
            port = taken.getLocalPort();
            assertThatExceptionOfType(LabException.class)
                    .isThrownBy(() -> EmbeddedCluster.startOn(port))
                    .withMessageContainingAll("Cannot listen on 127.0.0.1:" + port, "choose another");
        }
        Path data;
        try (EmbeddedCluster cluster = EmbeddedCluster.startOn(port)) {
            data = cluster.logFolder(1);
            assertThat(data).isNotEmptyDirectory();
            assertThat(cluster.address()).isEqualTo("127.0.0.1:" + port);
            assertThat(listenersOf(cluster))
                    .matches("CLIENT://127\\.0\\.0\\.1:" + port + ",CONTROLLER://127\\.0\\.0\\.1:\\d+");
        }
        assertThat(data).doesNotExist();
    }

    @Test
    void onWindowsABrokerThatStaysUpRefusesToDeleteALessonsTopic() {
        Narrator out = Narrator.silent();
        try (EmbeddedCluster broker = EmbeddedCluster.startOn(0, "Windows 11");
                Cluster cluster = ClusterChoice.own(broker.address(), null).open()) {
            String topic;
            try (Lab lab = new Lab(cluster, out)) {
                topic = lab.topic("orders", 1);
            }

            assertThat(String.join(" ", out.takeTranscript())).contains("may remain", topic, "disabled");
            assertThat(Deadline.get("the topics", cluster.admin().listTopics().names()))
                    .contains(topic);
        }
    }

    private static ServerSocket listen(int port) throws IOException {
        return new ServerSocket(port, 1, InetAddress.getAllByName(Ports.LOOPBACK)[0]);
    }

    /** The system never hands these out, so no other test is given the port in the moment that it is free. */
    private static ServerSocket listenOnALowPort() throws IOException {
        for (int port = 20_000 + (int) (ProcessHandle.current().pid() % 10_000); port < 32_000; port++) {
            try {
                return listen(port);
            } catch (BindException inUse) {
                // Try the next.
            }
        }
        throw new BindException("No port is free.");
    }

    private static String idOf(Cluster cluster) {
        return Deadline.get(
                "the cluster's id", cluster.admin().describeCluster().clusterId());
    }

    private static String listenersOf(Cluster cluster) {
        ConfigResource broker = new ConfigResource(ConfigResource.Type.BROKER, "1");
        return Deadline.get(
                        "the settings",
                        cluster.admin().describeConfigs(List.of(broker)).all())
                .get(broker)
                .get("listeners")
                .value();
    }
}
