package kafkalab.pool.internal.clients;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Where dead letters go, and the settings of their producer. */
public record DeadLetterTopic(String name, Map<String, Object> producerConfig) {
    /** A topic that has only just been created takes a moment to reach every broker. */
    private static final Duration TO_APPEAR = Duration.ofSeconds(2);

    private static final Duration BETWEEN_QUESTIONS = Duration.ofMillis(200);

    public String address() {
        return String.valueOf(producerConfig.get(ProducerConfig.BOOTSTRAP_SERVERS_CONFIG));
    }

    public DeadLetters open() {
        ByteArraySerializer bytes = new ByteArraySerializer();
        return new DeadLetters(new KafkaProducer<>(producerConfig, bytes, bytes), name);
    }

    /**
     * Throws unless the topic exists and the producer may write to it. While the cluster is away, it asks again for as
     * long as {@code keepTrying} says, which is told the failure.
     */
    public void check(TopicLookup lookup, Predicate<Throwable> keepTrying) throws InterruptedException {
        long missingFor = 0;
        while (true) {
            try {
                TopicDescription topic =
                        lookup.describe(List.of(name), true).get().get(name);
                if (topic != null) {
                    requireWritable(topic);
                    return;
                }
                missingFor += BETWEEN_QUESTIONS.toNanos();
                if (missingFor > TO_APPEAR.toNanos()) {
                    throw new ConfigException("The deadLetterTopic " + name + " does not exist. Create it first.");
                }
            } catch (ExecutionException e) {
                Throwable cause = requireNonNull(e.getCause());
                if (!(cause instanceof RetriableException || cause instanceof java.util.concurrent.TimeoutException)) {
                    throw new KafkaException("The deadLetterTopic " + name + " cannot be used: " + cause, cause);
                }
                if (!keepTrying.test(cause)) {
                    return;
                }
            }
            TimeUnit.NANOSECONDS.sleep(BETWEEN_QUESTIONS.toNanos());
        }
    }

    private void requireWritable(TopicDescription topic) {
        Set<AclOperation> allowed = topic.authorizedOperations(); // Null if the broker does not say.
        if (allowed != null && !allowed.contains(AclOperation.WRITE)) {
            throw new ConfigException(
                    "This user may not write to the deadLetterTopic " + name + ". Grant it the Write permission.");
        }
    }

    /** The settings may hold a password. */
    @Override
    public String toString() {
        return name;
    }
}
