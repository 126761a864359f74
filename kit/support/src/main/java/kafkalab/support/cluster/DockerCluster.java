package kafkalab.support.cluster;

import com.github.dockerjava.api.command.CreateContainerCmd;
import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.HostConfig;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports.Binding;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import kafkalab.support.Deadline;
import kafkalab.support.LabException;
import kafkalab.support.process.Shutdown;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.kafka.KafkaContainer;

/** One broker in a container, from the {@code apache/kafka} image. */
final class DockerCluster extends Cluster {
    static final String IMAGE = "apache/kafka:4.4.0";

    private static final Duration TIME_TO_FIND_DOCKER = Duration.ofSeconds(8);
    private static final Duration TIME_TO_PULL_AND_START = Duration.ofMinutes(15);
    private static final String NO_ENGINE = "No Docker engine answered. Start Docker, or leave out --docker"
            + " (-Dlab.cluster=docker in tests) to use the embedded broker, which needs only Java.";
    private static final int KAFKA_PORT = 9092;

    private final KafkaContainer container = container();

    private DockerCluster() {}

    static Cluster start() {
        // Not isDockerAvailable(), which also pulls and starts Ryuk, the container that tidies up for Testcontainers.
        return start(
                () -> DockerClientFactory.instance().getTransportConfig(),
                TIME_TO_FIND_DOCKER,
                KafkaContainer::start,
                TIME_TO_PULL_AND_START);
    }

    static Cluster start(
            Runnable findEngine, Duration timeToFind, Consumer<KafkaContainer> pullAndStart, Duration timeToStart) {
        try {
            Deadline.get("Docker", timeToFind, CompletableFuture.runAsync(findEngine, DockerCluster::inBackground));
        } catch (RuntimeException e) {
            throw new LabException(NO_ENGINE + " (" + LabException.rootCause(e).getMessage() + ")", e);
        }
        DockerCluster cluster = new DockerCluster();
        Shutdown.closeAtExit(cluster);
        try {
            Deadline.get(
                    "Docker to pull and start its images",
                    timeToStart,
                    CompletableFuture.runAsync(
                            () -> pullAndStart.accept(cluster.container), DockerCluster::inBackground));
            return cluster;
        } catch (RuntimeException e) {
            cluster.close();
            throw new LabException(
                    "The " + IMAGE + " container did not start: "
                            + LabException.rootCause(e).getMessage(),
                    e);
        }
    }

    /** Testcontainers' own waits may have no deadline, so they run here while the caller keeps the time. */
    private static void inBackground(Runnable step) {
        Thread thread = new Thread(step, "lab-docker");
        thread.setDaemon(true);
        thread.start();
    }

    static KafkaContainer container() {
        KafkaContainer container = new KafkaContainer(IMAGE) {
            @Override
            public String getHost() {
                return super.getHost().equals("localhost") ? Ports.LOOPBACK : super.getHost();
            }
        };
        QuickSettings.BROKER.forEach((name, value) ->
                container.withEnv("KAFKA_" + name.replace('.', '_').toUpperCase(Locale.ROOT), value));
        return container.withCreateContainerCmdModifier(DockerCluster::publishOnLoopback);
    }

    private static void publishOnLoopback(CreateContainerCmd command) {
        command.withHostConfig(onLoopback(command.getHostConfig()));
    }

    /** Docker publishes a port on every address unless it is told otherwise. */
    static HostConfig onLoopback(HostConfig host) {
        return host.withPortBindings(new PortBinding(Binding.bindIp(Ports.LOOPBACK), ExposedPort.tcp(KAFKA_PORT)));
    }

    @Override
    public Kind kind() {
        return Kind.DOCKER;
    }

    @Override
    public Map<String, Object> connection() {
        return Map.of("bootstrap.servers", container.getBootstrapServers());
    }

    @Override
    public void close() {
        super.close();
        container.stop();
        Shutdown.forget(this);
    }
}
