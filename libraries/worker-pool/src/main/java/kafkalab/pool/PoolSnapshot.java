package kafkalab.pool;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.kafka.common.TopicPartition;

/**
 * What the pool was doing a moment ago.
 *
 * @param running records that a worker is busy with
 * @param retrying records that wait for their next attempt
 * @param finished records handled or dead-lettered since the start
 * @param failures attempts that have failed since the start, in the handler or a deserializer
 * @param deadLetters dead letters written since the start
 * @param partitions the partitions that the pool owns
 */
public record PoolSnapshot(
        int running,
        int retrying,
        long finished,
        long failures,
        long deadLetters,
        Map<TopicPartition, Partition> partitions) {

    /**
     * One partition.
     *
     * @param unfinished records that are fetched and not finished: queued, running or retrying
     * @param unfinishedBytes the size of their keys, values and headers
     * @param lag offsets from the commit point to the log's end as the last fetch saw it; empty until one has
     * @param oldest the record that holds the commit point back
     */
    public record Partition(
            int unfinished, long unfinishedBytes, boolean paused, OptionalLong lag, Optional<Unfinished> oldest) {}

    /** A record that is not finished, and the time since it was fetched. */
    public record Unfinished(long offset, Duration age) {}

    public PoolSnapshot {
        partitions = Map.copyOf(partitions);
    }

    /** Unfinished records over all partitions. */
    public int unfinished() {
        return partitions.values().stream().mapToInt(Partition::unfinished).sum();
    }

    /** The size of the unfinished records over all partitions. */
    public long unfinishedBytes() {
        return partitions.values().stream()
                .mapToLong(Partition::unfinishedBytes)
                .sum();
    }

    /** Lag over the partitions whose lag is known. */
    public long lag() {
        return partitions.values().stream().mapToLong(p -> p.lag().orElse(0)).sum();
    }
}
