package kafkalab.oldvsnew.exactlyonce.sql;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;

/** Notices when a stored offset no longer means a place in the log. Only a person can say where to go on from. */
record LogChecks(Consumer<?, ?> consumer, Admin admin) {
    private static final String WHAT_TO_DO = " Decide where to go on from, and change its row in kafka_offsets.";

    /** A consumer does not tell topic ids, so this asks an admin client, for at most default.api.timeout.ms. */
    String topicId(String topic) {
        try {
            var description =
                    admin.describeTopics(List.of(topic)).topicNameValues().get(topic);
            return Objects.requireNonNull(description).get().topicId().toString();
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof KafkaException cause ? cause : new KafkaException(e.getCause());
        }
    }

    /** Offsets cannot show this: a new topic that has grown past the stored offset would just be read from there. */
    void requireSameTopics(Map<TopicPartition, StoredOffset> rows) {
        for (String topic :
                rows.keySet().stream().map(TopicPartition::topic).distinct().toList()) {
            String id = topicId(topic);
            rows.forEach((partition, row) -> {
                if (partition.topic().equals(topic) && !row.topicId().equals(id)) {
                    String problem = "The topic was created again: its id is " + id + ", not " + row.topicId() + ".";
                    throw new CannotContinueException(compare(partition, row.next()) + problem + WHAT_TO_DO, null);
                }
            });
        }
    }

    CannotContinueException explain(OffsetOutOfRangeException failure) {
        StringBuilder message = new StringBuilder();
        failure.offsetOutOfRangePartitions().forEach((partition, offset) -> message.append(compare(partition, offset)));
        message.append(
                failure instanceof LogTruncationException
                        ? "The log was cut below the stored offset."
                        : "Records were deleted before they were read, or the row belongs to another log.");
        return new CannotContinueException(message + WHAT_TO_DO, failure);
    }

    private String compare(TopicPartition partition, long stored) {
        List<TopicPartition> one = List.of(partition);
        return "The stored offset of " + partition + " is " + stored + ", and its log starts at "
                + consumer.beginningOffsets(one).get(partition) + " and ends at "
                + consumer.endOffsets(one).get(partition) + ". ";
    }
}
