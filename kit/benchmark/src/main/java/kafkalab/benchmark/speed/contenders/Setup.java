package kafkalab.benchmark.speed.contenders;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import kafkalab.pool.Ordering;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;

/**
 * What every contender is told.
 *
 * @param client {@code bootstrap.servers}, {@code group.id} and any setting that the workload asks for
 * @param emptyHandler whether the handler returns at once, which calls for other tuning
 * @param handler takes a record's value, on any thread
 */
public record Setup(
        Map<String, Object> client,
        String topic,
        int partitions,
        int workers,
        Ordering ordering,
        boolean virtualThreads,
        boolean emptyHandler,
        Consumer<byte[]> handler) {

    /** The pool's default, given to the peers that commit on a timer. */
    public static final Duration COMMIT_INTERVAL = Duration.ofSeconds(1);

    static final Duration POLL = Duration.ofMillis(100);

    /** A new, changeable map for a peer, with the client's settings and the deserializers. */
    Map<String, Object> withDeserializers() {
        Map<String, Object> config = new HashMap<>(client);
        config.put(ConsumerConfig.KEY_DESERIALIZER_CLASS_CONFIG, StringDeserializer.class);
        config.put(ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG, ByteArrayDeserializer.class);
        config.put(ConsumerConfig.RECEIVE_BUFFER_CONFIG, -1); // The pool's default, which helps any consumer.
        return config;
    }

    /** The same for a {@code KafkaConsumer} that starts at the beginning, and commits only when it is told to. */
    Map<String, Object> forConsumer() {
        Map<String, Object> config = withDeserializers();
        config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        config.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        return config;
    }
}
