package kafkalab.oldvsnew.exactlyonce.sql;

import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;

/** Notices when a stored offset no longer means a place in the log. Only a person can say where to go on from. */
record LogChecks(String group, Brokers brokers) {
    /** Offsets cannot show this: a new topic that has grown past the stored offset would just be read from there. */
    void requireSameTopics(Map<TopicPartition, StoredOffset> rows) {
        Map<String, String> ids = new HashMap<>();
        rows.forEach((partition, row) -> {
            String id = ids.computeIfAbsent(partition.topic(), brokers::topicId);
            if (!id.equals(row.topicId())) {
                throw createdAgain(partition, row, id);
            }
        });
    }

    /** It asks nothing of the new topic, which may not have this partition. */
    private CannotContinueException createdAgain(TopicPartition partition, StoredOffset row, String id) {
        return new CannotContinueException(
                "The topic was created again: its id is " + id + ", not " + row.topicId() + ", under which the stored"
                        + " offset of " + partition + " is " + row.next() + ". If its records are all new ones, and"
                        + " not a mirror's copies, stop the group and run: "
                        + OffsetTable.repair(
                                "topic_id = '" + id + "', next_offset = 0, leader_epoch = NULL",
                                group,
                                "topic = '" + partition.topic() + "' AND topic_id = '" + row.topicId() + "'"),
                null);
    }

    CannotContinueException explain(OffsetOutOfRangeException failure) {
        StringBuilder message = new StringBuilder();
        failure.offsetOutOfRangePartitions()
                .forEach((partition, offset) -> message.append("The stored offset of " + partition + " is " + offset
                        + ", and its log starts at " + brokers.beginning(partition) + " and ends at "
                        + brokers.end(partition) + ". "));
        message.append(
                failure instanceof LogTruncationException
                        ? "The log was cut below the stored offset."
                        : "Records were deleted before they were read, or the row belongs to another log.");
        return new CannotContinueException(
                message + " Decide where to go on from, and change its row in kafka_offsets.", failure);
    }
}
