package kafkalab.support.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.HostConfig;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports.Binding;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import kafkalab.support.Deadline;
import kafkalab.support.LabException;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Nothing here looks for Docker: the container is described and never started, and the engine's answer is given. */
class DockerClusterTest {
    private final CompletableFuture<Void> never = new CompletableFuture<>();

    @Test
    void theImageIsTheKafkaThatTheLabIsBuiltOn() {
        String jar =
                Admin.class.getProtectionDomain().getCodeSource().getLocation().getPath();

        assertThat(jar).endsWith(DockerCluster.IMAGE.replace("apache/kafka:", "kafka-clients-") + ".jar");
    }

    @Test
    void theContainerGetsTheLabsBrokerSettings() {
        assertThat(DockerCluster.container().getEnvMap())
                .containsEntry("KAFKA_GROUP_CONSUMER_HEARTBEAT_INTERVAL_MS", "100")
                .containsEntry("KAFKA_SHARE_COORDINATOR_STATE_TOPIC_REPLICATION_FACTOR", "1")
                .hasSizeGreaterThan(QuickSettings.BROKER.size());
    }

    @Test
    void thePortIsPublishedOnLoopbackOnly() {
        ExposedPort kafka =
                ExposedPort.tcp(DockerCluster.container().getExposedPorts().get(0));
        HostConfig everywhere = HostConfig.newHostConfig().withPortBindings(new PortBinding(Binding.empty(), kafka));

        assertThat(DockerCluster.onLoopback(everywhere).getPortBindings().getBindings())
                .containsOnlyKeys(kafka)
                .extractingByKey(kafka)
                .isEqualTo(new Binding[] {Binding.bindIp("127.0.0.1")});
    }

    @Test
    void noEngineGetsOneMessageWithTheWayOut() {
        assertNoDocker(
                () -> {
                    throw new IllegalStateException("Could not find a valid Docker environment");
                },
                Deadline.DEFAULT);
    }

    @Test
    void anEngineThatNeverAnswersGetsTheSameMessage() {
        assertNoDocker(never::join, Duration.ofMillis(20));
    }

    @Test
    void aPullThatNeverEndsIsNotCalledAMissingEngine() {
        assertThatExceptionOfType(LabException.class)
                .isThrownBy(() -> DockerCluster.start(
                        () -> {}, Deadline.DEFAULT, container -> never.join(), Duration.ofMillis(20)))
                .withMessageContaining("waiting for Docker to pull and start its images");
    }

    @AfterEach
    void endTheWait() {
        never.complete(null);
    }

    private static void assertNoDocker(Runnable search, Duration patience) {
        assertThatExceptionOfType(LabException.class)
                .isThrownBy(() -> DockerCluster.start(search, patience, container -> {}, Deadline.DEFAULT))
                .withMessageStartingWith("No Docker engine answered. Start Docker, or leave out --docker");
    }
}
