package kafkalab.oldvsnew.exactlyonce.sql;

import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;

/**
 * Keeps the consumer where the table says. A partition that it owns is either placed, with the row that it was placed
 * by, or paused until that row can be read. Only the poll thread uses this.
 */
final class Positions {
    private final Consumer<?, ?> consumer;
    private final Database database;
    private final OffsetTable table;
    private final LogChecks log;
    private final SqlConsumerSettings.Start start;
    private final Map<TopicPartition, StoredOffset> placed = new HashMap<>();
    private final Set<TopicPartition> unplaced = new HashSet<>();

    Positions(Consumer<?, ?> consumer, Database database, LogChecks log, SqlConsumerSettings settings) {
        this.consumer = consumer;
        this.database = database;
        this.table = new OffsetTable(settings.group());
        this.log = log;
        this.start = settings.start();
    }

    /** Runs inside the rebalance listener. It asks the database nothing, so it cannot fail and leave a wrong position. */
    void assigned(Collection<TopicPartition> partitions) {
        consumer.pause(partitions);
        // Never read from: poll throws if a partition has no position at all, even a paused one.
        partitions.forEach(partition -> consumer.seek(partition, 0));
        unplaced.addAll(partitions);
    }

    void revoked(Collection<TopicPartition> partitions) {
        partitions.forEach(placed::remove);
        partitions.forEach(unplaced::remove);
    }

    /** After a batch that did not commit. Its records were handed out, so the consumer is ahead of the table. */
    void rewind(Collection<TopicPartition> partitions) {
        for (TopicPartition partition : partitions) {
            if (placed.remove(partition) != null) {
                consumer.pause(List.of(partition));
                unplaced.add(partition);
            }
        }
    }

    Set<TopicPartition> unplaced() {
        return Set.copyOf(unplaced);
    }

    /** Seeks each paused partition to its row, and resumes it. If this throws, they all stay paused. */
    void place() throws SQLException {
        Map<TopicPartition, StoredOffset> rows = new HashMap<>();
        for (TopicPartition partition : unplaced) {
            Optional<StoredOffset> row = database.inTransaction(sql -> table.find(sql, partition));
            rows.put(partition, row.isPresent() ? row.get() : addRow(partition));
        }
        log.requireSameTopics(rows);
        rows.forEach((partition, row) -> {
            consumer.seek(partition, row.position());
            consumer.resume(List.of(partition));
            placed.put(partition, row);
            unplaced.remove(partition);
        });
    }

    /** The start is stored at once. If it were not, "latest" would be a later place after every restart. */
    private StoredOffset addRow(TopicPartition partition) throws SQLException {
        String topicId = log.topicId(partition.topic());
        Map<TopicPartition, Long> offsets = switch (start) {
            case EARLIEST -> consumer.beginningOffsets(List.of(partition));
            case LATEST -> consumer.endOffsets(List.of(partition));
            case NONE ->
                throw new CannotContinueException(
                        "Group " + table.group() + " has no row for " + partition
                                + " in kafka_offsets, and auto.offset.reset is none.",
                        null);
        };
        long offset = Objects.requireNonNull(offsets.get(partition));
        return database.inTransaction(sql -> table.start(sql, partition, topicId, offset));
    }

    /** What this member last read from or wrote to the rows of these partitions. One that it has lost is absent. */
    Map<TopicPartition, StoredOffset> expected(Collection<TopicPartition> partitions) {
        Map<TopicPartition, StoredOffset> rows = new HashMap<>(placed);
        rows.keySet().retainAll(partitions);
        return rows;
    }

    void moved(Map<TopicPartition, StoredOffset> rows) {
        placed.putAll(rows);
    }
}
