package kafkalab.pool;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.jspecify.annotations.Nullable;

/** Checks the user's consumer settings, and derives the settings of the pool's consumer and producer from them. */
final class ClientConfigs {
    private final Map<String, Object> config;

    ClientConfigs(Map<String, ?> config) {
        this.config = new HashMap<>(config);
        if (groupId().isEmpty()) {
            throw new ConfigException("Set group.id: the pool keeps its progress in the group's committed offsets.");
        }
        if (Boolean.TRUE.equals(parsed(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, ConfigDef.Type.BOOLEAN))) {
            throw new ConfigException("Remove enable.auto.commit=true: it commits records that no worker has finished,"
                    + " and a crash then loses them. The pool commits by itself; see commitInterval.");
        }
    }

    String groupId() {
        return parsed(ConsumerConfig.GROUP_ID_CONFIG, ConfigDef.Type.STRING) instanceof String id ? id : "";
    }

    Duration maxPollInterval() {
        Object millis = parsed(ConsumerConfig.MAX_POLL_INTERVAL_MS_CONFIG, ConfigDef.Type.INT);
        return millis instanceof Integer set ? Duration.ofMillis(set) : Duration.ofMinutes(5);
    }

    Map<String, Object> forConsumer(BackPressure.Limits limits) {
        Map<String, Object> consumer = new HashMap<>(config);
        consumer.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        // Kafka's defaults skip what was written before the group's first start, and deliver aborted records.
        consumer.putIfAbsent(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        consumer.putIfAbsent(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
        // A broker serves one fetch at a time, so this is the longest that a resumed partition waits for its next.
        consumer.putIfAbsent(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 100);
        // Lets the system size the socket's buffer. Through Kafka's 64 KB, large records come slower than they finish.
        consumer.putIfAbsent(ConsumerConfig.RECEIVE_BUFFER_CONFIG, -1);
        // One poll can pass the pool's limits, so it should not dwarf them.
        int records = Math.min(limits.records(), limits.window());
        consumer.putIfAbsent(
                ConsumerConfig.MAX_POLL_RECORDS_CONFIG, Math.min(records, ConsumerConfig.DEFAULT_MAX_POLL_RECORDS));
        consumer.putIfAbsent(ConsumerConfig.FETCH_MAX_BYTES_CONFIG, (int)
                Math.min(limits.bytes() / 2 + 1, ConsumerConfig.DEFAULT_FETCH_MAX_BYTES));
        return consumer;
    }

    /** The same cluster and credentials, without what only a consumer understands. */
    Map<String, Object> forDeadLetters(Map<String, ?> overrides) {
        Map<String, Object> producer = new HashMap<>(config);
        producer.keySet()
                .removeIf(name -> ConsumerConfig.configNames().contains(name)
                        && !ProducerConfig.configNames().contains(name));
        producer.remove(ProducerConfig.INTERCEPTOR_CLASSES_CONFIG);
        producer.computeIfPresent(ProducerConfig.CLIENT_ID_CONFIG, (name, id) -> id + "-dead-letters");
        producer.put(ProducerConfig.ACKS_CONFIG, "all");
        // A worker is waiting for the letter.
        producer.put(ProducerConfig.LINGER_MS_CONFIG, 0);
        // A letter is larger than its record. Let the topic's own limit decide.
        producer.putIfAbsent(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, 32 * 1024 * 1024);
        producer.putAll(overrides);
        if (String.valueOf(producer.get(ProducerConfig.ACKS_CONFIG)).trim().equals("0")) {
            throw new ConfigException("Remove acks=0: a record is committed once its dead letter is acknowledged.");
        }
        return producer;
    }

    private @Nullable Object parsed(String name, ConfigDef.Type type) {
        return ConfigDef.parseType(name, config.get(name), type);
    }
}
