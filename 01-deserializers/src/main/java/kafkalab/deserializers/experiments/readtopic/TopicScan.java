package kafkalab.deserializers.experiments.readtopic;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import kafkalab.support.Deadline;
import kafkalab.support.LabException;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/**
 * Reads a topic from its start to where it ends now, and leaves no trace: with no group.id a consumer can neither join
 * a group nor commit. It reads bytes, because a seek past each bad record would fetch the rest of its batch again.
 */
final class TopicScan implements AutoCloseable {
    static final class NoSuchTopic extends LabException {
        NoSuchTopic(String topic) {
            super("The cluster has no topic \"" + topic + "\".");
        }
    }

    private final KafkaConsumer<byte[], byte[]> consumer;
    private final String topic;

    TopicScan(Map<String, Object> connection, String topic) {
        Map<String, Object> config = new HashMap<>(connection);
        // By default, merely asking about a mistyped topic creates it.
        config.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        config.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
        config.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 20);
        this.consumer = new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        this.topic = topic;
    }

    /** Where each partition ends for this consumer, which is before any transaction that is still open. */
    Map<TopicPartition, Long> readableEnds() {
        return consumer.endOffsets(partitions());
    }

    /** Hands over the records before these offsets until one is declined, and returns whether all were taken. */
    boolean read(Map<TopicPartition, Long> ends, Predicate<ConsumerRecord<byte[], byte[]>> take) {
        consumer.assign(ends.keySet());
        Deadline deadline = Deadline.waitingFor("records of " + topic);
        while (!pauseFinished(ends)) {
            deadline.check();
            var records = consumer.poll(Duration.ofMillis(100));
            for (ConsumerRecord<byte[], byte[]> record : records) {
                if (record.offset() < ends.getOrDefault(new TopicPartition(topic, record.partition()), 0L)
                        && !take.test(record)) {
                    return false;
                }
            }
            if (!records.nextOffsets().isEmpty()) {
                deadline = Deadline.waitingFor("more records of " + topic);
            }
        }
        return true;
    }

    /** Goes by position, since the last offsets may hold no record: transactions and compaction leave gaps. */
    private boolean pauseFinished(Map<TopicPartition, Long> ends) {
        consumer.pause(ends.entrySet().stream()
                .filter(end -> consumer.position(end.getKey()) >= end.getValue())
                .map(Map.Entry::getKey)
                .toList());
        return consumer.paused().size() == ends.size();
    }

    List<TopicPartition> partitions() {
        try {
            List<TopicPartition> partitions = consumer.partitionsFor(topic).stream()
                    .map(info -> new TopicPartition(topic, info.partition()))
                    .toList();
            if (partitions.isEmpty()) {
                throw new NoSuchTopic(topic);
            }
            return partitions;
        } catch (InvalidTopicException e) {
            throw new LabException("\"" + topic + "\" is not a topic name. A name has letters, digits, . _ and -.");
        } catch (TopicAuthorizationException e) {
            throw new LabException("This user may not read the topic \"" + topic + "\".");
        }
    }

    @Override
    public void close() {
        consumer.close();
    }
}
