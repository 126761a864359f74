package kafkalab.threads;

import static java.util.Objects.requireNonNullElse;
import static org.apache.kafka.clients.consumer.ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.AUTO_OFFSET_RESET_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.CLIENT_ID_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.GROUP_ID_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.GROUP_INSTANCE_ID_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.ISOLATION_LEVEL_CONFIG;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.jspecify.annotations.Nullable;

/** Turns the settings of a group into those of one member. */
public final class MemberConfig {
    /** A value that no properties file can hold, so only {@link #readUncommitted} puts it there. */
    private enum Asked {
        READ_UNCOMMITTED
    }

    private MemberConfig() {}

    /** A copy of the config, for a group that is to handle the records of open and aborted transactions too. */
    public static Map<String, Object> readUncommitted(Map<String, ?> config) {
        Map<String, Object> copy = new HashMap<>(config);
        copy.put(ISOLATION_LEVEL_CONFIG, Asked.READ_UNCOMMITTED);
        return copy;
    }

    /** Gives the member ids of its own. Two members with one {@code group.instance.id} would shut each other out. */
    static Map<String, Object> numbered(Map<String, ?> shared, int number) {
        Map<String, Object> config = new HashMap<>(shared);
        config.putIfAbsent(CLIENT_ID_CONFIG, groupId(shared));
        config.computeIfPresent(CLIENT_ID_CONFIG, (name, id) -> id.toString().strip() + "-" + number);
        config.computeIfPresent(
                GROUP_INSTANCE_ID_CONFIG, (name, id) -> id.toString().strip() + "-" + number);
        return config;
    }

    /** Replaces those of Kafka's defaults that can lose records, or deliver ones whose transaction was aborted. */
    static Map<String, Object> safe(Map<String, ?> wanted) {
        requireRecentClient();
        Map<String, Object> config = new HashMap<>(wanted);
        config.put(GROUP_ID_CONFIG, groupId(wanted));
        Object autoCommit = config.put(ENABLE_AUTO_COMMIT_CONFIG, false);
        if (Boolean.TRUE.equals(ConfigDef.parseType(ENABLE_AUTO_COMMIT_CONFIG, autoCommit, ConfigDef.Type.BOOLEAN))) {
            throw new ConfigException("enable.auto.commit must be false: on closing, the consumer would commit the"
                    + " whole of its last batch, even the records that the handler never finished.");
        }
        // With the default, latest, the group skips what reaches a new partition before a member does.
        config.putIfAbsent(AUTO_OFFSET_RESET_CONFIG, "earliest");
        // With the default, a misspelt name creates a topic, and the group waits on it for ever.
        config.putIfAbsent(ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        config.put(ISOLATION_LEVEL_CONFIG, isolationLevel(wanted.get(ISOLATION_LEVEL_CONFIG)));
        return config;
    }

    private static Object isolationLevel(@Nullable Object wanted) {
        if (wanted instanceof String level && level.strip().equalsIgnoreCase("read_uncommitted")) {
            throw new ConfigException("isolation.level=read_uncommitted would handle the records of aborted"
                    + " transactions. Spring Boot adds it unless spring.kafka.consumer.isolation-level is"
                    + " read_committed. If you want those records, pass MemberConfig.readUncommitted(config).");
        }
        return wanted == Asked.READ_UNCOMMITTED ? "read_uncommitted" : requireNonNullElse(wanted, "read_committed");
    }

    /** An application's BOM can choose an older client, which would work until the first close. */
    private static void requireRecentClient() {
        try {
            var unused = CloseOptions.timeout(Duration.ZERO);
        } catch (NoClassDefFoundError e) {
            throw new KafkaException("ConsumerGroup needs kafka-clients 4.1 or newer, and this one is older.", e);
        }
    }

    private static String groupId(Map<String, ?> config) {
        if (config.get(GROUP_ID_CONFIG) instanceof String id && !id.isBlank()) {
            return id.strip();
        }
        throw new ConfigException("group.id is missing: it is what makes the consumers share the partitions.");
    }
}
