package kafkalab.oldvsnew.exactlyonce.sql;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import kafkalab.oldvsnew.exactlyonce.sql.SqlConsumerSettings.KafkaOffsets;
import kafkalab.oldvsnew.exactlyonce.sql.SqlConsumerSettings.Start;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Finds the rows of partitions, and gives a partition its first. Only the poll thread uses this. */
record StartingPoints(SqlConsumerSettings settings, Brokers brokers, Transactions transactions) {
    Map<TopicPartition, StoredOffset> of(Set<TopicPartition> partitions) throws SQLException {
        Map<TopicPartition, StoredOffset> rows = find(settings.group(), partitions);
        if (rows.size() == partitions.size()) {
            return rows;
        }
        Map<TopicPartition, Long> inKafka =
                settings.kafkaOffsets() == KafkaOffsets.IGNORE ? Map.of() : brokers.committed(partitions);
        // Once more: an offset in Kafka may be the copy of a row that another member has added meanwhile.
        rows = find(settings.group(), partitions);
        for (TopicPartition partition : partitions) {
            if (!rows.containsKey(partition)) {
                rows.put(partition, addRow(partition, inKafka.get(partition)));
            }
        }
        return rows;
    }

    private Map<TopicPartition, StoredOffset> find(String group, Set<TopicPartition> partitions) throws SQLException {
        OffsetTable table = new OffsetTable(group);
        return transactions.run(sql -> {
            Map<TopicPartition, StoredOffset> rows = new HashMap<>();
            for (TopicPartition partition : partitions) {
                table.find(sql, partition).ifPresent(row -> rows.put(partition, row));
            }
            return rows;
        });
    }

    /** The start is stored at once. If it were not, "latest" would be a later place after every restart. */
    private StoredOffset addRow(TopicPartition partition, @Nullable Long inKafka) throws SQLException {
        requireNoRowUnderThePlaceholder(partition);
        String topicId = brokers.topicId(partition.topic());
        long offset = firstOffset(partition, inKafka);
        return transactions.run(sql -> new OffsetTable(settings.group()).start(sql, partition, topicId, offset));
    }

    private long firstOffset(TopicPartition partition, @Nullable Long inKafka) {
        if (inKafka == null) {
            return byAutoOffsetReset(partition);
        }
        if (settings.kafkaOffsets() == KafkaOffsets.RESUME
                || (settings.start() != Start.NONE && inKafka == byAutoOffsetReset(partition))) {
            return inKafka;
        }
        throw noRow(
                partition,
                "but has committed offset " + inKafka + " to Kafka. On SqlConsumer.builder(...), call"
                        + " resumeFromKafkaOffsets() if the database holds the results up to there, or"
                        + " ignoreKafkaOffsets() to start where auto.offset.reset says.");
    }

    private long byAutoOffsetReset(TopicPartition partition) {
        return switch (settings.start()) {
            case EARLIEST -> brokers.beginning(partition);
            case LATEST -> brokers.end(partition);
            case NONE -> throw noRow(partition, "and auto.offset.reset is none.");
        };
    }

    /** A table may have rows under a placeholder's own text. Several groups can share it, so whose they are is unknown. */
    private void requireNoRowUnderThePlaceholder(TopicPartition partition) throws SQLException {
        String placeholder = settings.groupAsWritten();
        if (!placeholder.equals(settings.group())
                && !find(placeholder, Set.of(partition)).isEmpty()) {
            throw noRow(
                    partition,
                    "but there is one under the placeholder " + placeholder + ". If it is this group's, run: "
                            + OffsetTable.repair(
                                    "group_id = " + OffsetTable.quoted(settings.group()),
                                    placeholder,
                                    "topic = '" + partition.topic() + "'"));
        }
    }

    private CannotContinueException noRow(TopicPartition partition, String rest) {
        return new CannotContinueException(
                "Group " + settings.group() + " has no row for " + partition + " in kafka_offsets, " + rest, null);
    }
}
