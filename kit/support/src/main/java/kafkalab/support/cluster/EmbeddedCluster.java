package kafkalab.support.cluster;

import java.net.BindException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import kafkalab.support.Deadline;
import kafkalab.support.LabException;
import kafkalab.support.process.Cleanup;
import kafkalab.support.process.RunFolder;
import kafkalab.support.process.Shutdown;
import org.apache.kafka.common.Uuid;

/**
 * Real KRaft brokers inside this JVM, on 127.0.0.1. Brokers are numbered from 1. Their data goes when they close.
 *
 * <p>The nodes and addresses are fixed before any node starts, so any thread may then use it, the shutdown hook too.
 */
public final class EmbeddedCluster extends Cluster {
    private static final int ATTEMPTS = 5;
    private static final int SEPARATE_CONTROLLER = 0;
    private static final Duration PATIENCE = Deadline.DEFAULT.multipliedBy(2);

    private final Path folder = RunFolder.newFolder("cluster");
    private final String clusterId = Uuid.randomUuid().toString();
    private final Map<Integer, Node> nodes = new TreeMap<>();
    private final List<String> addresses = new ArrayList<>();
    private final AtomicBoolean closed = new AtomicBoolean();

    private EmbeddedCluster() {}

    /** One broker, on a free port. */
    public static EmbeddedCluster start() {
        return start(Map.of());
    }

    /** One broker, with these settings over the lab's. Its listener is named {@code CLIENT}. */
    public static EmbeddedCluster start(Map<String, String> settings) {
        return start(settings, Ports::free);
    }

    /** One broker on this very port, or an error that says why not. */
    public static EmbeddedCluster startOn(int port) {
        return startOn(port, System.getProperty("os.name", ""));
    }

    /** Anybody may ask this broker to delete a topic. On Windows that would stop it, so there it refuses. */
    static EmbeddedCluster startOn(int port, String operatingSystem) {
        boolean canDelete = !operatingSystem.startsWith("Windows");
        return startOn(port, Map.of("delete.topic.enable", Boolean.toString(canDelete)));
    }

    /** One broker on this very port, with these settings over the lab's. */
    public static EmbeddedCluster startOn(int port, Map<String, String> settings) {
        return start(settings, () -> Ports.check(port));
    }

    static EmbeddedCluster start(Map<String, String> settings, IntSupplier clientPort) {
        return launch(cluster -> cluster.addCombinedNode(clientPort.getAsInt(), settings));
    }

    /** Several brokers, each with its own extra settings, and a controller that stays up when any of them stops. */
    public static EmbeddedCluster startReplicated(int brokers, IntFunction<Map<String, String>> settingsOfBroker) {
        return launch(cluster -> cluster.addSeparateNodes(brokers, settingsOfBroker, false));
    }

    /** Like {@link #startReplicated}, but each broker has a JVM of its own, for {@link #killBroker}. */
    public static EmbeddedCluster startKillable(int brokers, IntFunction<Map<String, String>> settingsOfBroker) {
        return launch(cluster -> cluster.addSeparateNodes(brokers, settingsOfBroker, true));
    }

    /** Tries again with other ports if somebody takes one between the choice and the bind. */
    private static EmbeddedCluster launch(Consumer<EmbeddedCluster> layout) {
        FatalErrors.intercept();
        for (int attempt = 1; ; attempt++) {
            EmbeddedCluster cluster = new EmbeddedCluster();
            try {
                layout.accept(cluster);
                cluster.startNodes();
                return cluster;
            } catch (RuntimeException e) {
                cluster.close();
                Throwable cause = LabException.rootCause(e);
                if (e instanceof LabException) {
                    throw e;
                } else if (!(cause instanceof BindException) || attempt == ATTEMPTS) {
                    throw new LabException("The embedded broker did not start: " + cause, e);
                }
            }
        }
    }

    private void addCombinedNode(int clientPort, Map<String, String> extra) {
        String controller = Ports.address(Ports.free());
        Map<String, String> settings = broker(clientPort, "1@" + controller);
        settings.put("process.roles", "broker,controller");
        settings.merge("listeners", ",CONTROLLER://" + controller, String::concat);
        // With one broker there is nobody to hand the partitions to.
        settings.put("controlled.shutdown.enable", "false");
        settings.putAll(extra);
        add(1, settings);
    }

    private void addSeparateNodes(int brokers, IntFunction<Map<String, String>> extra, boolean forked) {
        String address = Ports.address(Ports.free());
        String voter = SEPARATE_CONTROLLER + "@" + address;
        Map<String, String> replicated = Map.of(
                "default.replication.factor",
                Integer.toString(brokers),
                "offsets.topic.replication.factor",
                Integer.toString(brokers),
                // By default the controller takes 9 s to notice that a broker has gone.
                "broker.heartbeat.interval.ms",
                "250",
                "broker.session.timeout.ms",
                "4000");
        Map<String, String> controller = common(voter);
        controller.putAll(replicated);
        controller.put("process.roles", "controller");
        controller.put("listeners", "CONTROLLER://" + address);
        add(SEPARATE_CONTROLLER, controller);
        for (int id = 1; id <= brokers; id++) {
            Map<String, String> settings = broker(Ports.free(), voter);
            settings.putAll(replicated);
            settings.putAll(extra.apply(id));
            if (forked) {
                nodes.put(id, new ForkedNode(id, clusterId, folderOf(id), settings));
            } else {
                add(id, settings);
            }
        }
    }

    private Map<String, String> broker(int port, String voter) {
        addresses.add(Ports.address(port));
        Map<String, String> settings = common(voter);
        settings.put("process.roles", "broker");
        settings.put("listeners", "CLIENT://" + Ports.address(port));
        settings.put("inter.broker.listener.name", "CLIENT");
        return settings;
    }

    private static Map<String, String> common(String voter) {
        Map<String, String> settings = new HashMap<>(QuickSettings.BROKER);
        settings.put("controller.quorum.voters", voter);
        settings.put("controller.listener.names", KafkaNode.CONTROLLER_LISTENER);
        settings.put("listener.security.protocol.map", "CLIENT:PLAINTEXT,CONTROLLER:PLAINTEXT");
        return settings;
    }

    private void add(int id, Map<String, String> settings) {
        nodes.put(id, new KafkaNode(id, clusterId, folderOf(id), settings));
    }

    private Path folderOf(int id) {
        return folder.resolve("node-" + id);
    }

    private void startNodes() {
        Shutdown.closeAtExit(this);
        // The controller goes first, so that no broker is left waiting for one that failed to start.
        startAll("the controller", controllers());
        startAll("the embedded broker", brokers());
    }

    @Override
    public Kind kind() {
        return Kind.EMBEDDED;
    }

    @Override
    public Map<String, Object> connection() {
        return Map.of("bootstrap.servers", String.join(",", addresses));
    }

    /** Where a broker keeps its partitions. */
    public Path logFolder(int broker) {
        return node(broker).folder();
    }

    /** Stops a broker cleanly: it hands over the partitions that it leads. */
    public void stopBroker(int broker) {
        stopAll("broker " + broker, List.of(node(broker)));
    }

    /** SIGKILL: the broker hands nothing over, and closes no file. */
    public void killBroker(int broker) {
        if (!(node(broker) instanceof ForkedNode forked)) {
            throw new IllegalStateException("Broker " + broker + " shares this JVM. Start it with startKillable.");
        }
        forked.kill();
    }

    /** Starts a stopped broker again, on its old port and with its old data. */
    public void restartBroker(int broker) {
        startAll("broker " + broker, List.of(node(broker)));
    }

    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            Cleanup.despiteInterrupt(this::stopAndDelete);
        }
    }

    private void stopAndDelete() {
        super.close();
        try {
            // Nobody is left to take over their partitions, so a clean stop would only take longer.
            brokers().stream().filter(ForkedNode.class::isInstance).forEach(node -> ((ForkedNode) node).kill());
            stopAll("the embedded broker", brokers());
            stopAll("the controller", controllers());
        } catch (RuntimeException ignored) {
            // Cleanup never fails a run, and the data is not wanted.
        }
        RunFolder.delete(folder);
        Shutdown.forget(this);
    }

    private Node node(int id) {
        Node node = nodes.get(id);
        if (node == null) {
            throw new IllegalArgumentException("There is no broker " + id + ". Brokers are numbered from 1.");
        }
        return node;
    }

    private List<Node> controllers() {
        return nodes.containsKey(SEPARATE_CONTROLLER) ? List.of(node(SEPARATE_CONTROLLER)) : List.of();
    }

    private List<Node> brokers() {
        return nodes.values().stream()
                .filter(node -> !controllers().contains(node))
                .toList();
    }

    private static void startAll(String who, List<Node> nodes) {
        Deadline.get(who + " to start", PATIENCE, inParallel(nodes, Node::start));
    }

    private static void stopAll(String who, List<Node> nodes) {
        Deadline.get(who + " to stop", PATIENCE, inParallel(nodes, Node::stop));
    }

    /** Kafka's own waits have no deadline, so they run on other threads while this one keeps the time. */
    private static CompletableFuture<?> inParallel(List<Node> nodes, Consumer<Node> action) {
        return CompletableFuture.allOf(nodes.stream()
                .map(node -> CompletableFuture.runAsync(
                        () -> action.accept(node), step -> new Thread(step, "lab-broker-control").start()))
                .toArray(CompletableFuture<?>[]::new));
    }
}
