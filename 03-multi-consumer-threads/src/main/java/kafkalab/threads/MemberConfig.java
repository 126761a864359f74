package kafkalab.threads;

import static org.apache.kafka.clients.consumer.ConsumerConfig.AUTO_OFFSET_RESET_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.CLIENT_ID_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.GROUP_ID_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.GROUP_INSTANCE_ID_CONFIG;
import static org.apache.kafka.clients.consumer.ConsumerConfig.ISOLATION_LEVEL_CONFIG;

import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;

/** Turns the settings of a group into those of one member. */
final class MemberConfig {
    private MemberConfig() {}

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
        Map<String, Object> config = new HashMap<>(wanted);
        config.put(GROUP_ID_CONFIG, groupId(wanted));
        Object autoCommit = config.put(ENABLE_AUTO_COMMIT_CONFIG, false);
        if (Boolean.TRUE.equals(ConfigDef.parseType(ENABLE_AUTO_COMMIT_CONFIG, autoCommit, ConfigDef.Type.BOOLEAN))) {
            throw new ConfigException("enable.auto.commit must be false: on closing, the consumer would commit the"
                    + " whole of its last batch, even the records that the handler never finished.");
        }
        // With the default, latest, the group skips what reaches a new partition before a member does.
        config.putIfAbsent(AUTO_OFFSET_RESET_CONFIG, "earliest");
        config.putIfAbsent(ISOLATION_LEVEL_CONFIG, "read_committed");
        return config;
    }

    private static String groupId(Map<String, ?> config) {
        if (config.get(GROUP_ID_CONFIG) instanceof String id && !id.isBlank()) {
            return id.strip();
        }
        throw new ConfigException("group.id is missing: it is what makes the consumers share the partitions.");
    }
}
