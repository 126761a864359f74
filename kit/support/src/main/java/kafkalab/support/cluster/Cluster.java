package kafkalab.support.cluster;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.jspecify.annotations.Nullable;

/** A Kafka cluster that is ready for use. Its monitor guards the admin client. */
public abstract class Cluster implements AutoCloseable {
    /** Who runs the brokers. */
    public enum Kind {
        EMBEDDED,
        DOCKER,
        /** The user's. The lab touches only what it creates there. */
        OWN
    }

    private @Nullable Admin admin;

    public abstract Kind kind();

    /** {@code bootstrap.servers} and any security settings. It may hold secrets, so it is never printed. */
    public abstract Map<String, Object> connection();

    public final String address() {
        return String.valueOf(connection().get(AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG));
    }

    /** One client for everybody, closed with the cluster. */
    public final synchronized Admin admin() {
        if (admin == null) {
            Map<String, Object> config = new HashMap<>(connection());
            config.putIfAbsent(AdminClientConfig.RETRY_BACKOFF_MS_CONFIG, 10);
            admin = Admin.create(config);
        }
        return admin;
    }

    /** Whether retention and deletion are safe. On Windows a broker stops when it cannot rename an open log file. */
    public final boolean canDeleteLogs(String operatingSystem) {
        return kind() != Kind.EMBEDDED || !operatingSystem.startsWith("Windows");
    }

    @Override
    public void close() {
        closeAdmin();
    }

    private synchronized void closeAdmin() {
        if (admin != null) {
            admin.close(Duration.ZERO);
        }
    }
}
