package kafkalab.deserializers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RecordDeserializationException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteBufferSerializer;
import org.jspecify.annotations.Nullable;

/** Copies undecodable records to another topic: their bytes and headers, their source, and why they failed. */
public final class DeadLetters implements AutoCloseable {
    /** A message may quote the whole record, and the letter has to fit the topic. */
    private static final int LONGEST_NOTE = 500;

    /** Exceptions can be each other's causes. */
    private static final int MOST_CAUSES = 20;

    private final Producer<ByteBuffer, ByteBuffer> producer;
    private final String topic;

    /**
     * Connects as the consumer with these settings does. Throws {@link ConfigException} now if the topic is missing or
     * may not be written, and not months later at the first bad record.
     */
    public DeadLetters(Map<String, ?> consumerSettings, String topic) {
        this(producerFor(connection(consumerSettings), topic), topic);
    }

    /** Uses your producer as it is, and checks nothing. With less than {@code acks=all}, a copy can be lost. */
    public DeadLetters(Producer<ByteBuffer, ByteBuffer> producer, String topic) {
        this.producer = producer;
        this.topic = topic;
    }

    /**
     * Returns once the broker has the copy, so that it is safe to seek past the record. Otherwise it throws, within the
     * producer's {@code max.block.ms} and {@code delivery.timeout.ms}.
     */
    public void send(RecordDeserializationException pill) {
        try {
            producer.send(letter(pill)).get();
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        } catch (ExecutionException e) {
            String advice = e.getCause() instanceof RecordTooLargeException
                    ? ". With its headers it is too large: raise that topic's max.message.bytes, and the"
                            + " max.request.size of a producer that you passed in"
                    : "";
            throw new KafkaException(
                    "Cannot copy offset " + pill.offset() + " of " + pill.topicPartition() + " to " + topic + advice,
                    e.getCause());
        }
    }

    /** Closes the producer, whoever made it. */
    @Override
    public void close() {
        producer.close();
    }

    private ProducerRecord<ByteBuffer, ByteBuffer> letter(RecordDeserializationException pill) {
        var letter = new ProducerRecord<>(topic, pill.keyBuffer(), pill.valueBuffer());
        pill.headers().forEach(letter.headers()::add);
        Throwable thrown = Objects.requireNonNullElse(pill.getCause(), pill);
        note(letter, "topic", pill.topicPartition().topic());
        note(letter, "partition", pill.topicPartition().partition());
        note(letter, "offset", pill.offset());
        // Only as a header. As the letter's own timestamp, an old one would let retention delete it at once.
        note(letter, "timestamp", pill.timestamp());
        note(letter, "part", pill.origin());
        note(letter, "exception", thrown.getClass().getName());
        note(letter, "message", thrown.getMessage());
        Throwable root = Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
                .limit(MOST_CAUSES)
                .reduce(thrown, (outer, inner) -> inner);
        note(letter, "root-exception", root.getClass().getName());
        note(letter, "root-message", root.getMessage());
        return letter;
    }

    private static void note(ProducerRecord<?, ?> letter, String name, @Nullable Object value) {
        String text = String.valueOf(value);
        letter.headers()
                .add(
                        "dead-letter." + name,
                        text.substring(0, Math.min(text.length(), LONGEST_NOTE)).getBytes(UTF_8));
    }

    /** Keeps the address and the login. An application's own interceptors, acks or transactional.id would do harm. */
    private static Map<String, Object> connection(Map<String, ?> settings) {
        Map<String, Object> connection = new HashMap<>(settings);
        connection
                .keySet()
                .removeIf(name -> !AdminClientConfig.configNames().contains(name)
                        && (ConsumerConfig.configNames().contains(name)
                                || ProducerConfig.configNames().contains(name)));
        return connection;
    }

    private static Producer<ByteBuffer, ByteBuffer> producerFor(Map<String, Object> connection, String topic) {
        requireWritable(connection, topic);
        Map<String, Object> config = new HashMap<>(connection);
        // The broker's limit counts compressed bytes, so a record that came in may be many times that size.
        config.put(ProducerConfig.COMPRESSION_TYPE_CONFIG, "zstd");
        // The producer's own limits count the bytes before compression. It allocates only what a letter needs.
        config.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, Integer.MAX_VALUE);
        config.put(ProducerConfig.BUFFER_MEMORY_CONFIG, Integer.MAX_VALUE);
        return new KafkaProducer<>(config, new ByteBufferSerializer(), new ByteBufferSerializer());
    }

    /** Asks through an admin client, because a producer that asks about a misspelt topic creates it. */
    private static void requireWritable(Map<String, Object> connection, String topic) {
        String forbidden = "This user may not write to the dead-letter topic " + topic;
        try (Admin admin = Admin.create(connection)) {
            var options = new DescribeTopicsOptions().includeAuthorizedOperations(true);
            Set<AclOperation> allowed = admin.describeTopics(List.of(topic), options)
                    .allTopicNames()
                    .get()
                    .values()
                    .iterator()
                    .next()
                    .authorizedOperations();
            if (allowed != null && !allowed.contains(AclOperation.WRITE)) {
                throw new ConfigException(forbidden);
            }
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof UnknownTopicOrPartitionException) {
                throw new ConfigException("The dead-letter topic " + topic + " does not exist. Create it first");
            }
            throw e.getCause() instanceof TopicAuthorizationException
                    ? new ConfigException(forbidden)
                    : new KafkaException("Cannot look up the dead-letter topic " + topic, e.getCause());
        }
    }
}
