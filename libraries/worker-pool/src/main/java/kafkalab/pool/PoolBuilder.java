package kafkalab.pool;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadFactory;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import kafkalab.pool.internal.clients.ClientConfigs;
import kafkalab.pool.internal.clients.Clients;
import kafkalab.pool.internal.clients.DeadLetterTopic;
import kafkalab.pool.internal.polling.BackPressure;
import kafkalab.pool.internal.polling.PoolSettings;
import kafkalab.pool.internal.workers.Decoder;
import kafkalab.pool.internal.workers.RetryPolicy;
import kafkalab.pool.internal.workers.WorkerThreads;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;

/** The settings of a pool. Only the topics are required. A bad setting throws {@link ConfigException}. */
public final class PoolBuilder<K, V> {
    private static final Duration DEFAULT_DRAIN_TIMEOUT = Duration.ofSeconds(20);
    private static final Duration LONGEST_DURATION = Duration.ofDays(365);

    private final ClientConfigs configs;
    private final Deserializer<K> keyDeserializer;
    private final Deserializer<V> valueDeserializer;

    private List<String> topics = List.of();
    private int workers = 16;
    private Ordering ordering = Ordering.KEY;
    private int maxBufferedRecords = 32_000;
    private long maxBufferedBytes = 16L * 1024 * 1024;
    private int maxWindow = 15_000;
    private int maxAttempts = 10;
    private Duration firstBackoff = Duration.ofMillis(100);
    private Duration maxBackoff = Duration.ofSeconds(10);
    private Duration commitInterval = Duration.ofSeconds(1);
    private Duration drainTimeout;
    private boolean readUncommitted;
    private @Nullable DeadLetterTopic deadLetterTopic;
    private @Nullable FailurePolicy<K, V> policy;
    private @Nullable ThreadFactory threadFactory;
    private @Nullable ConsumerRebalanceListener listener;

    PoolBuilder(Map<String, ?> config, Deserializer<K> keyDeserializer, Deserializer<V> valueDeserializer) {
        this.configs = new ClientConfigs(config);
        this.keyDeserializer = requireNonNull(keyDeserializer, "keyDeserializer");
        this.valueDeserializer = requireNonNull(valueDeserializer, "valueDeserializer");
        Duration half = configs.maxPollInterval().dividedBy(2);
        this.drainTimeout = half.compareTo(DEFAULT_DRAIN_TIMEOUT) < 0 ? half : DEFAULT_DRAIN_TIMEOUT;
    }

    /** The topics to subscribe to. */
    public PoolBuilder<K, V> topics(String... names) {
        topics = Stream.of(names).distinct().toList();
        topics.forEach(PoolBuilder::checkTopicName);
        return this;
    }

    /** How many records may run at once. Default 16. */
    public PoolBuilder<K, V> workers(int count) {
        checkPositive("workers", count);
        workers = count;
        return this;
    }

    /** Default {@link Ordering#KEY}. */
    public PoolBuilder<K, V> ordering(Ordering value) {
        ordering = requireNonNull(value, "ordering");
        return this;
    }

    /** Fetching pauses at this many unfinished records. Default 32,000. */
    public PoolBuilder<K, V> maxBufferedRecords(int records) {
        checkPositive("maxBufferedRecords", records);
        maxBufferedRecords = records;
        return this;
    }

    /** Fetching pauses before unfinished records pass this size, unpacked. Default 16 MiB. */
    public PoolBuilder<K, V> maxBufferedBytes(long bytes) {
        checkPositive("maxBufferedBytes", bytes);
        maxBufferedBytes = bytes;
        return this;
    }

    /**
     * A partition pauses this many offsets past its oldest unfinished record. Default 15,000, which fits the commit
     * metadata however the records finish. With more, a handover may repeat some.
     */
    public PoolBuilder<K, V> maxWindow(int offsets) {
        checkPositive("maxWindow", offsets);
        maxWindow = offsets;
        return this;
    }

    /** How often a record is tried, counting the first time. Tries that an outage explains come on top. Default 10. */
    public PoolBuilder<K, V> maxAttempts(int attempts) {
        checkPositive("maxAttempts", attempts);
        maxAttempts = attempts;
        return this;
    }

    /** The pause before a retry doubles from {@code first} up to {@code max}. Default 100 ms and 10 s. */
    public PoolBuilder<K, V> retryBackoff(Duration first, Duration max) {
        check(
                checked("retryBackoff", first).compareTo(checked("retryBackoff", max)) <= 0,
                "retryBackoff starts at " + first + ", above its maximum of " + max + ". Give the shorter one first.");
        firstBackoff = first;
        maxBackoff = max;
        return this;
    }

    /** Decides on each failure of the handler or a deserializer, ahead of the pool's own rules. */
    public PoolBuilder<K, V> onFailure(FailurePolicy<K, V> value) {
        policy = requireNonNull(value, "onFailure");
        return this;
    }

    /** Where a bad record goes. The topic must exist. By default the pool stops at such a record instead. */
    public PoolBuilder<K, V> deadLetterTopic(String topic) {
        return deadLetterTopic(topic, Map.of());
    }

    /** The same, with producer settings that replace those taken from the consumer's. */
    public PoolBuilder<K, V> deadLetterTopic(String topic, Map<String, ?> producerOverrides) {
        checkTopicName(topic);
        deadLetterTopic = new DeadLetterTopic(topic, configs.forDeadLetters(producerOverrides));
        return this;
    }

    /** Handles the records of open and aborted transactions too. The configuration alone cannot ask for that. */
    public PoolBuilder<K, V> readUncommitted() {
        readUncommitted = true;
        return this;
    }

    /** How often progress is committed, and so about how much work a crash repeats. Default 1 s. */
    public PoolBuilder<K, V> commitInterval(Duration interval) {
        commitInterval = checked("commitInterval", interval);
        return this;
    }

    /**
     * How long a handover or a close waits for running records. Default 20 s, or half of
     * {@code max.poll.interval.ms} if that is less.
     */
    public PoolBuilder<K, V> drainTimeout(Duration timeout) {
        check(
                checked("drainTimeout", timeout).compareTo(configs.maxPollInterval()) < 0,
                "drainTimeout is " + timeout.toMillis() + " ms, but the group evicts a member that takes "
                        + configs.maxPollInterval().toMillis()
                        + " ms to hand over. Lower it, or raise max.poll.interval.ms.");
        drainTimeout = timeout;
        return this;
    }

    /** Makes the worker threads. On JDK 21 or later, {@code Thread.ofVirtual().factory()} works. */
    public PoolBuilder<K, V> threadFactory(ThreadFactory factory) {
        threadFactory = requireNonNull(factory, "threadFactory");
        return this;
    }

    /** Called on the poll thread after the pool has done its own part. If it throws, the pool stops. */
    public PoolBuilder<K, V> rebalanceListener(ConsumerRebalanceListener value) {
        listener = requireNonNull(value, "rebalanceListener");
        return this;
    }

    /** Joins the group and starts calling {@code handler}. The pool closes the deserializers when it stops. */
    public ConsumerThreadHandler<K, V> start(RecordHandler<K, V> handler) {
        requireNonNull(handler, "handler");
        PoolSettings settings = settings();
        Map<String, Object> config = configs.forConsumer(maxRecords(), maxBufferedBytes, readUncommitted);
        Clients clients = Clients.open(config, topics, settings.deadLetterTopic());
        try {
            return assemble(clients, System::nanoTime, handler).start();
        } catch (RuntimeException | Error failure) {
            try (clients) {
                throw failure;
            }
        }
    }

    /** A pool with no thread started, so that a test can bring its own clients and clock and make each turn itself. */
    ConsumerThreadHandler<K, V> assemble(Clients clients, LongSupplier clock, RecordHandler<K, V> handler) {
        boolean keepsOriginals = clients.deadLetters() != null || policy != null;
        Decoder<K, V> decoder = new Decoder<>(keyDeserializer, valueDeserializer, ordering, keepsOriginals);
        FailurePolicy<K, V> decides = policy != null ? policy : (record, cause, attempt) -> FailureAction.DEFAULT;
        return new ConsumerThreadHandler<>(clients, settings(), decoder, handler, decides, clock);
    }

    private int maxRecords() {
        return Math.min(maxBufferedRecords, maxWindow);
    }

    private PoolSettings settings() {
        check(!topics.isEmpty(), "Name at least one topic with topics(...).");
        check(
                deadLetterTopic == null || !topics.contains(deadLetterTopic.name()),
                "The pool would read its own dead letters from " + deadLetterTopic
                        + ". Choose another deadLetterTopic.");
        String name = "pool-" + configs.groupId();
        return new PoolSettings(
                name,
                topics,
                workers,
                threadFactory != null ? threadFactory : WorkerThreads.named(name + "-worker-"),
                new BackPressure.Limits(maxBufferedRecords, maxBufferedBytes, maxWindow),
                new RetryPolicy(maxAttempts, firstBackoff, maxBackoff),
                Optional.ofNullable(deadLetterTopic),
                commitInterval,
                drainTimeout,
                Optional.ofNullable(listener),
                configs);
    }

    private static void checkTopicName(String name) {
        check(
                name.matches("[a-zA-Z0-9._-]{1,249}"),
                "'" + name
                        + "' is not a topic name. Use 1 to 249 of a-z, A-Z, 0-9, '.', '_' and '-', and give each topic as its own argument.");
    }

    private static void checkPositive(String setting, long value) {
        check(value >= 1, setting + " is " + value + ". Set it to 1 or more.");
    }

    private static Duration checked(String setting, Duration value) {
        check(
                !value.isNegative() && value.compareTo(LONGEST_DURATION) <= 0,
                setting + " is " + value + ". Set it to between zero and a year.");
        return value;
    }

    private static void check(boolean holds, String problem) {
        if (!holds) {
            throw new ConfigException(problem);
        }
    }
}
