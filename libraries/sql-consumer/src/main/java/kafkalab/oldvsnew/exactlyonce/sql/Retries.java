package kafkalab.oldvsnew.exactlyonce.sql;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;

/**
 * Counts failures in a row for each partition. One count for all would let a healthy partition hide one that fails for
 * ever. Only the poll thread uses this.
 */
final class Retries {
    static final int ATTEMPTS = 8;

    private final Duration firstBackoff;
    private final Map<TopicPartition, Integer> failures = new HashMap<>();

    Retries(Duration firstBackoff) {
        this.firstBackoff = firstBackoff;
    }

    /** Returns how long to wait before the next attempt, or throws if this was the last. */
    Duration failed(Collection<TopicPartition> partitions, Exception cause) {
        int most = 1;
        for (TopicPartition partition : partitions) {
            most = Math.max(most, failures.merge(partition, 1, Integer::sum));
        }
        if (most >= ATTEMPTS) {
            throw new CannotContinueException(
                    "Gave up on " + partitions + " after " + ATTEMPTS + " attempts: " + cause.getMessage(), cause);
        }
        return firstBackoff.multipliedBy(1L << (most - 1));
    }

    void forget(Collection<TopicPartition> partitions) {
        partitions.forEach(failures::remove);
    }
}
