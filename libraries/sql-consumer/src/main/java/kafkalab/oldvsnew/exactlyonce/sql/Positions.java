package kafkalab.oldvsnew.exactlyonce.sql;

import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the consumer where the table says. A partition that it owns is either placed, with the row that it was placed
 * by, or paused until that row can be read. Only the poll thread uses this.
 */
final class Positions {
    private final Consumer<?, ?> consumer;
    private final StartingPoints startingPoints;
    private final LogChecks log;
    private final Map<TopicPartition, StoredOffset> placed = new HashMap<>();
    private final Set<TopicPartition> unplaced = new HashSet<>();

    Positions(Consumer<?, ?> consumer, StartingPoints startingPoints, LogChecks log) {
        this.consumer = consumer;
        this.startingPoints = startingPoints;
        this.log = log;
    }

    /** Tells this of each rebalance, and then the user. A revoked partition needs no commit: its row is up to date. */
    ConsumerRebalanceListener listener(@Nullable ConsumerRebalanceListener ofTheUser) {
        Optional<ConsumerRebalanceListener> user = Optional.ofNullable(ofTheUser);
        return new ConsumerRebalanceListener() {
            @Override
            public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
                assigned(partitions);
                user.ifPresent(listener -> listener.onPartitionsAssigned(partitions));
            }

            @Override
            public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
                revoked(partitions);
                user.ifPresent(listener -> listener.onPartitionsRevoked(partitions));
            }

            @Override
            public void onPartitionsLost(Collection<TopicPartition> partitions) {
                revoked(partitions);
                user.ifPresent(listener -> listener.onPartitionsLost(partitions));
            }
        };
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
        if (unplaced.isEmpty()) {
            return;
        }
        Map<TopicPartition, StoredOffset> rows = startingPoints.of(unplaced);
        log.requireSameTopics(rows);
        rows.forEach((partition, row) -> {
            consumer.seek(partition, row.position());
            consumer.resume(List.of(partition));
            placed.put(partition, row);
            unplaced.remove(partition);
        });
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
