package kafkalab.oldvsnew.experiments.groups;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import kafkalab.support.Deadline;
import kafkalab.support.Lab;
import kafkalab.support.Polling;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.utils.Utils;

/**
 * Reads {@code __consumer_offsets} like any other topic, to show that it is one. Its format is Kafka's private
 * business: real code asks {@code Admin.listConsumerGroupOffsets}.
 */
public final class OffsetsTopic {
    static final String NAME = "__consumer_offsets";

    private static final short COMMIT_KEY = 1;

    /** One commit: where its record lies, the three parts of its key, and the start of its value. */
    public record Commit(String position, String group, String topic, int partition, long offset) {}

    private OffsetsTopic() {}

    /** The first commit that the group made. */
    static Commit firstCommitOf(String group, Lab lab) {
        var bytes = new ByteArrayDeserializer();
        try (var reader = new KafkaConsumer<>(lab.consumerSettings().toMap(), bytes, bytes)) {
            // The leader of this partition is the group's coordinator.
            int partition =
                    Utils.abs(group.hashCode()) % reader.partitionsFor(NAME).size();
            reader.assign(List.of(new TopicPartition(NAME, partition)));
            for (Deadline deadline = Deadline.waitingFor("a commit in " + NAME); ; deadline.check()) {
                for (ConsumerRecord<byte[], byte[]> record : reader.poll(Polling.TIMEOUT)) {
                    Optional<Commit> commit =
                            decode(record).filter(each -> each.group().equals(group));
                    if (commit.isPresent()) {
                        return commit.get();
                    }
                }
            }
        }
    }

    /** Empty for the topic's other records: the state of groups, and the tombstones of expired commits. */
    private static Optional<Commit> decode(ConsumerRecord<byte[], byte[]> record) {
        ByteBuffer key = ByteBuffer.wrap(record.key());
        if (key.getShort() != COMMIT_KEY || record.value() == null) {
            return Optional.empty();
        }
        String group = string(key);
        String topic = string(key);
        int partition = key.getInt();
        long offset = ByteBuffer.wrap(record.value()).getLong(Short.BYTES); // It follows a version number.
        String position = "partition " + record.partition() + ", offset " + record.offset();
        return Optional.of(new Commit(position, group, topic, partition, offset));
    }

    private static String string(ByteBuffer buffer) {
        byte[] text = new byte[buffer.getShort()];
        buffer.get(text);
        return new String(text, UTF_8);
    }
}
