package kafkalab.pool.internal.clients;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The pool's links to Kafka, apart from it so that a test can bring its own.
 *
 * @param consumers makes a consumer from the settings that it is to override, with {@code values} and the listener of {@code topicIds} as its deserializers
 * @param deadLetters null if there is no dead-letter topic
 */
public record Clients(
        Function<Map<String, ?>, Consumer<byte[], byte[]>> consumers,
        CappedValues values,
        TopicIds topicIds,
        @Nullable DeadLetters deadLetters)
        implements AutoCloseable {

    public static Clients open(
            Map<String, Object> consumerConfig, List<String> topics, Optional<DeadLetterTopic> deadLetterTopic) {
        TopicIds topicIds = new TopicIds(new AdminTopicLookup(consumerConfig), topics);
        try {
            CappedValues values = new CappedValues();
            return new Clients(
                    overrides -> {
                        Map<String, Object> config = new HashMap<>(consumerConfig);
                        config.putAll(overrides);
                        return new KafkaConsumer<>(config, topicIds.new Listener(), values);
                    },
                    values,
                    topicIds,
                    deadLetterTopic.map(DeadLetterTopic::open).orElse(null));
        } catch (RuntimeException | Error failure) {
            topicIds.close();
            throw failure;
        }
    }

    /** Leaves the consumers to whoever made them. */
    @Override
    public void close() {
        try (topicIds) {
            if (deadLetters != null) {
                deadLetters.close();
            }
        }
    }
}
