package kafkalab.pool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.fail;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.LongStream;
import kafkalab.pool.internal.clients.CappedValues;
import kafkalab.pool.internal.clients.Clients;
import kafkalab.pool.internal.clients.DeadLetters;
import kafkalab.pool.internal.clients.TopicIds;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.MockProducer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.StringDeserializer;

/** A pool with real workers on a mock consumer. The test is its poll thread, and moves its clock. */
public final class SteppedPool implements AutoCloseable {
    public static final TopicPartition P0 = new TopicPartition("orders", 0);
    public static final TopicPartition P1 = new TopicPartition("orders", 1);
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    final ScriptedConsumer consumer = new ScriptedConsumer();
    final ScriptedTopics topics = new ScriptedTopics();
    final ConsumerThreadHandler<String, String> handler;
    private final AtomicLong clock = new AtomicLong();

    SteppedPool(PoolBuilder<String, String> builder, RecordHandler<String, String> work) {
        this(builder, null, work);
    }

    SteppedPool(
            PoolBuilder<String, String> builder,
            MockProducer<byte[], byte[]> deadLetters,
            RecordHandler<String, String> work) {
        consumer.updateBeginningOffsets(Map.of(P0, 0L, P1, 0L));
        Clients clients = new Clients(
                overrides -> consumer,
                new CappedValues(),
                new TopicIds(topics, List.of("orders")),
                deadLetters == null ? null : new DeadLetters(deadLetters, "dead"));
        handler = builder.assemble(clients, clock::get, work);
        handler.startWorkers();
        consumer.rebalance(List.of(P0));
    }

    /** Four workers, and no patience with a record that is still running at a handover. */
    static PoolBuilder<String, String> settings() {
        return settings(new StringDeserializer());
    }

    static PoolBuilder<String, String> settings(Deserializer<String> values) {
        // The longest that Kafka allows, so that moving the clock does not end the lease.
        int weeks = Integer.MAX_VALUE;
        return settings(
                Map.of("group.id", "stepped", "session.timeout.ms", weeks, "max.poll.interval.ms", weeks), values);
    }

    static PoolBuilder<String, String> settings(Map<String, ?> config, Deserializer<String> values) {
        return ConsumerThreadHandler.builder(config, new StringDeserializer(), values)
                .topics("orders")
                .workers(4)
                .drainTimeout(Duration.ZERO);
    }

    static MockProducer<byte[], byte[]> producer(boolean acknowledgesAtOnce) {
        return new MockProducer<>(acknowledgesAtOnce, null, new ByteArraySerializer(), new ByteArraySerializer());
    }

    /** Adds records that all have the same key, or none. */
    void add(String key, long... offsets) {
        for (long offset : offsets) {
            add(P0, offset, key, "value");
        }
    }

    void add(TopicPartition partition, long offset, String key, String value) {
        consumer.addRecord(new ConsumerRecord<>(
                partition.topic(),
                partition.partition(),
                offset,
                key == null ? null : key.getBytes(UTF_8),
                value == null ? null : value.getBytes(UTF_8)));
    }

    /** Adds records from offset 0 on, whose keys repeat after {@code keys} of them. */
    void fill(int records, int keys) {
        LongStream.range(0, records).forEach(offset -> add("key" + offset % keys, offset));
    }

    /** Makes a turn for each second, and lets the workers do what they may in it. */
    void pass(int seconds) {
        for (int second = 0; second < seconds; second++) {
            turn();
            awaitIdleWorkers();
        }
    }

    void advance(Duration time) {
        clock.addAndGet(time.toNanos());
    }

    /** One turn a second later, so that it commits and takes a snapshot. */
    PoolSnapshot turn() {
        advance(Duration.ofSeconds(1));
        handler.turn();
        return handler.snapshot();
    }

    /** Makes turns until the condition holds, and then one more, which sees all that led to it. */
    PoolSnapshot turnUntil(String what, BooleanSupplier condition) {
        waitUntil(what, () -> {
            turn();
            return condition.getAsBoolean();
        });
        return turn();
    }

    /** Lets the workers do all that they may at this time on the clock. */
    void awaitIdleWorkers() {
        waitUntil("the workers to be idle", handler.scheduler::isIdle);
    }

    PoolSnapshot turnUntilFinished(long records) {
        return turnUntil(records + " finished", () -> handler.snapshot().finished() >= records);
    }

    static void waitUntil(String what, BooleanSupplier condition) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - deadline > 0) {
                fail("Gave up waiting for: " + what);
            }
            LockSupport.parkNanos(200_000);
        }
    }

    OffsetAndMetadata committed() {
        return consumer.stored.getOrDefault(P0, new OffsetAndMetadata(0));
    }

    /** Runs the loop until the pool stops by itself, and throws what stopped it. */
    void runToTheEnd() throws InterruptedException {
        assertTimeoutPreemptively(PATIENCE, handler::run, "Gave up waiting for the pool to stop");
        handler.await();
    }

    @Override
    public void close() {
        if (!consumer.closed()) {
            handler.close();
            advance(Duration.ofDays(1));
            handler.run();
        }
    }
}
