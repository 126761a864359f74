package kafkalab.support.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.HostConfig;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports.Binding;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import kafkalab.support.Deadline;
import kafkalab.support.LabException;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.Test;

/** Nothing here looks for Docker: the container is described and never started, and the engine's answer is given. */
class DockerClusterTest {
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
        assertNoDocker(() -> false, Deadline.DEFAULT);
    }

    @Test
    void anEngineThatNeverAnswersGetsTheSameMessage() {
        CompletableFuture<Boolean> answer = new CompletableFuture<>();
        try {
            assertNoDocker(answer::join, Duration.ofMillis(20));
        } finally {
            answer.complete(false);
        }
    }

    @Test
    void aSearchForTheEngineThatFailsGetsTheSameMessage() {
        assertNoDocker(
                () -> {
                    throw new IllegalArgumentException("DOCKER_HOST is not a URI");
                },
                Deadline.DEFAULT);
    }

    private static void assertNoDocker(Supplier<Boolean> answer, Duration patience) {
        assertThatExceptionOfType(LabException.class)
                .isThrownBy(() -> DockerCluster.start(answer, patience))
                .withMessageStartingWith("No Docker engine answered. Start Docker, or leave out --docker");
    }
}
