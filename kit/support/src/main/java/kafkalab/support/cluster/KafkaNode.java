package kafkalab.support.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafkalab.support.LabException;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.jspecify.annotations.Nullable;

/** One Kafka server in this JVM: a broker, a controller or both. Its monitor guards {@link #server}. */
final class KafkaNode implements Node {
    static final String CONTROLLER_LISTENER = "CONTROLLER";

    static {
        // The broker upper-cases "classic" in the default locale. In Turkish the i keeps its dot, and it cannot start.
        if (!"i".toUpperCase(Locale.getDefault()).equals("I")) {
            Locale formats = Locale.getDefault(Locale.Category.FORMAT);
            Locale.setDefault(Locale.ROOT);
            Locale.setDefault(Locale.Category.FORMAT, formats);
        }
    }

    private final int id;
    private final String clusterId;
    private final Path folder;
    private final Map<String, String> settings;
    private @Nullable KafkaRaftServer server;

    KafkaNode(int id, String clusterId, Path folder, Map<String, String> settings) {
        this.id = id;
        this.clusterId = clusterId;
        this.folder = folder;
        this.settings = new HashMap<>(settings);
        this.settings.put("node.id", Integer.toString(id));
        this.settings.put("log.dirs", folder.toString());
    }

    @Override
    public Path folder() {
        return folder;
    }

    /** Does what {@code kafka-storage.sh format} and {@code kafka-server-start.sh} do. */
    @Override
    public synchronized void start() {
        if (server == null) {
            format();
            server = new KafkaRaftServer(new KafkaConfig(settings, false), Time.SYSTEM);
            server.startup();
        }
    }

    @Override
    public synchronized void stop() {
        if (server != null) {
            server.shutdown();
            server = null;
        }
    }

    private void format() {
        try {
            new Formatter()
                    .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
                    .setNodeId(id)
                    .setClusterId(clusterId)
                    .setControllerListenerName(CONTROLLER_LISTENER)
                    .addDirectory(folder.toString())
                    .setMetadataLogDirectory(folder.toString())
                    .setIgnoreFormatted(true)
                    .run();
        } catch (Exception e) {
            throw new LabException("Cannot format the broker's folder " + folder + ": " + e, e);
        }
    }
}
