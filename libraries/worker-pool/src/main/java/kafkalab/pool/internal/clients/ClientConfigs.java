package kafkalab.pool.internal.clients;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;

/** Checks the user's consumer settings, and derives the settings of the pool's clients from them. */
public final class ClientConfigs {
    /** The consumer takes a whole batch whatever its limits say, and brokers accept batches of 1 MiB. */
    private static final long LEAST_HELD_BYTES = 4L * 1024 * 1024;

    private static final int FEW_PARTITIONS = 8;
    private static final int LEAST_PARTITION_FETCH_BYTES = 64 * 1024;

    private final Map<String, Object> config;

    /** The same, with each {@code ${provider:...}} placeholder replaced as the consumer will replace it. */
    private final Map<String, Object> resolved;

    public ClientConfigs(Map<String, ?> config) {
        requireRecentClient();
        this.config = new HashMap<>(config);
        this.resolved = new AbstractConfig(new ConfigDef(), config, /* doLog= */ false).originals();
        if (groupId().isEmpty()) {
            throw new ConfigException("Set group.id: the pool keeps its progress in the group's committed offsets.");
        }
        if (text(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG).equalsIgnoreCase("true")) {
            throw new ConfigException("Remove enable.auto.commit=true: it commits records that no worker has finished,"
                    + " and a crash then loses them. The pool commits by itself; see commitInterval.");
        }
    }

    /** An older client would start well, and fail when the pool leaves its group. */
    private static void requireRecentClient() {
        try {
            Class.forName("org.apache.kafka.clients.consumer.CloseOptions");
        } catch (ClassNotFoundException e) {
            throw new ConfigException("The pool needs kafka-clients 4.1 or newer, and the class path has an older one."
                    + " If a BOM such as Spring Boot's chooses the version, override it there (kafka.version).");
        }
    }

    public String groupId() {
        return text(ConsumerConfig.GROUP_ID_CONFIG);
    }

    public String address() {
        return text(ConsumerConfig.BOOTSTRAP_SERVERS_CONFIG);
    }

    public Duration maxPollInterval() {
        return Duration.ofMillis(number(ConsumerConfig.MAX_POLL_INTERVAL_MS_CONFIG, 300_000));
    }

    /** Empty under KIP-848, where the broker chooses it and does not tell. */
    public Optional<Duration> sessionTimeout() {
        return text(ConsumerConfig.GROUP_PROTOCOL_CONFIG).equalsIgnoreCase("consumer")
                ? Optional.empty()
                : Optional.of(Duration.ofMillis(number(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, 45_000)));
    }

    /** The most that one response of a broker holds, unless a single batch is larger. */
    public int fetchMaxBytes(long maxBufferedBytes) {
        long half = Math.min(maxBufferedBytes / 2 + 1, ConsumerConfig.DEFAULT_FETCH_MAX_BYTES);
        return number(ConsumerConfig.FETCH_MAX_BYTES_CONFIG, (int) half);
    }

    /** How much of what it has fetched the consumer may keep for partitions that are full. */
    public long maxHeldBytes(long maxBufferedBytes) {
        return Math.max(Math.max(maxBufferedBytes, LEAST_HELD_BYTES), 2L * (fetchMaxBytes(maxBufferedBytes) - 1));
    }

    /** Empty if Kafka's default or the user's value is to stay. Else small enough that each partition can keep one. */
    public OptionalInt partitionFetchBytes(long maxBufferedBytes, int partitions) {
        long share = Math.max(maxHeldBytes(maxBufferedBytes) / Math.max(1, partitions), LEAST_PARTITION_FETCH_BYTES);
        return config.containsKey(ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG)
                        || share >= ConsumerConfig.DEFAULT_MAX_PARTITION_FETCH_BYTES
                ? OptionalInt.empty()
                : OptionalInt.of((int) share);
    }

    public Map<String, Object> forConsumer(int maxRecords, long maxBufferedBytes, boolean readUncommitted) {
        Map<String, Object> consumer = new HashMap<>(config);
        consumer.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        if (readUncommitted) {
            consumer.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_uncommitted");
        } else if (text(ConsumerConfig.ISOLATION_LEVEL_CONFIG).equalsIgnoreCase("read_uncommitted")) {
            throw new ConfigException("isolation.level=read_uncommitted hands over the records of aborted transactions."
                    + " Spring Boot adds it unasked: set spring.kafka.consumer.isolation-level=read_committed."
                    + " If you do want those records, call readUncommitted() on the builder.");
        }
        // Kafka's defaults deliver aborted records, skip what was written before the group's first start, and create
        // a topic whose name is misspelt.
        consumer.putIfAbsent(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
        consumer.putIfAbsent(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        consumer.putIfAbsent(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        // A broker serves one fetch at a time, so this is the longest that a resumed partition waits for its next.
        consumer.putIfAbsent(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 100);
        // Lets the system size the socket's buffer. Through Kafka's 64 KB, large records come slower than they finish.
        consumer.putIfAbsent(ConsumerConfig.RECEIVE_BUFFER_CONFIG, -1);
        // One poll can pass the pool's limits, so it should not dwarf them.
        consumer.putIfAbsent(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, maxPollRecords(maxRecords, 0));
        consumer.putIfAbsent(ConsumerConfig.FETCH_MAX_BYTES_CONFIG, fetchMaxBytes(maxBufferedBytes));
        return consumer;
    }

    /** Larger polls cost less for each record. But one can go to a single partition, and must not dwarf its share. */
    public int maxPollRecords(int maxRecords, int partitions) {
        int usual = partitions <= FEW_PARTITIONS ? 1000 : ConsumerConfig.DEFAULT_MAX_POLL_RECORDS;
        return number(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, Math.min(maxRecords, usual));
    }

    /** The same cluster and credentials, without what is meant for a consumer or for the application's producers. */
    public Map<String, Object> forDeadLetters(Map<String, ?> overrides) {
        Map<String, Object> producer = only(ProducerConfig.configNames(), config, "-dead-letters");
        producer.remove(ProducerConfig.INTERCEPTOR_CLASSES_CONFIG);
        producer.remove(ProducerConfig.PARTITIONER_CLASS_CONFIG);
        producer.remove(ProducerConfig.TRANSACTIONAL_ID_CONFIG);
        producer.put(ProducerConfig.ACKS_CONFIG, "all");
        // A worker is waiting for the letter.
        producer.put(ProducerConfig.LINGER_MS_CONFIG, 0);
        // The record may have fitted its topic only because it was compressed. Let the topic's own limit decide.
        producer.put(ProducerConfig.COMPRESSION_TYPE_CONFIG, "zstd");
        producer.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, 32 * 1024 * 1024);
        producer.putAll(overrides);
        if (String.valueOf(producer.get(ProducerConfig.ACKS_CONFIG)).trim().equals("0")) {
            throw new ConfigException("Remove acks=0: a record is committed once its dead letter is acknowledged.");
        }
        if (producer.get(ProducerConfig.TRANSACTIONAL_ID_CONFIG) != null) {
            throw new ConfigException("Remove transactional.id: dead letters are not written in a transaction.");
        }
        return producer;
    }

    /** For an admin client that sees the cluster as this consumer or producer does. */
    public static Map<String, Object> forAdmin(Map<String, Object> client) {
        Map<String, Object> admin = only(AdminClientConfig.configNames(), client, "-topics");
        // Any broker can answer, so one that is silent is soon passed over.
        admin.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, 3000);
        admin.put(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, (int) TopicLookup.TIMEOUT.toMillis());
        return admin;
    }

    /** Keeps the names that no client knows, too: they belong to plug-ins such as a login handler. */
    private static Map<String, Object> only(Set<String> names, Map<String, Object> config, String clientIdSuffix) {
        Map<String, Object> kept = new HashMap<>(config);
        kept.keySet()
                .removeIf(name -> !names.contains(name)
                        && (ConsumerConfig.configNames().contains(name)
                                || ProducerConfig.configNames().contains(name)));
        kept.computeIfPresent(ConsumerConfig.CLIENT_ID_CONFIG, (name, id) -> id + clientIdSuffix);
        return kept;
    }

    private String text(String name) {
        return String.valueOf(Objects.requireNonNullElse(resolved.get(name), ""))
                .trim();
    }

    private int number(String name, int otherwise) {
        return ConfigDef.parseType(name, resolved.get(name), ConfigDef.Type.INT) instanceof Integer set
                ? set
                : otherwise;
    }
}
