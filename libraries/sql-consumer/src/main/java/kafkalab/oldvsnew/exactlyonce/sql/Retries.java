package kafkalab.oldvsnew.exactlyonce.sql;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;

/**
 * Counts the failures of each partition at its present offset. One count for all would let a healthy partition hide one
 * that fails for ever, and any progress starts the count again. Only the poll thread uses this.
 */
final class Retries {
    static final int ATTEMPTS = 8;

    /** One failure is often chance, such as a stale connection. A second is worth the search for a bad record. */
    private static final int ATTEMPTS_AS_A_WHOLE = 2;

    private record Failures(long offset, int count) {}

    private final Map<TopicPartition, Failures> failures = new HashMap<>();

    /** Notes that a batch from these rows failed, and returns the highest count among them. */
    int failed(Map<TopicPartition, StoredOffset> rows) {
        rows.forEach((partition, row) -> failures.put(partition, new Failures(row.next(), count(partition, row) + 1)));
        return most(rows);
    }

    boolean shouldGoSingly(Map<TopicPartition, StoredOffset> rows) {
        return most(rows) >= ATTEMPTS_AS_A_WHOLE;
    }

    private int most(Map<TopicPartition, StoredOffset> rows) {
        return rows.entrySet().stream()
                .mapToInt(row -> count(row.getKey(), row.getValue()))
                .max()
                .orElse(0);
    }

    private int count(TopicPartition partition, StoredOffset row) {
        Failures last = failures.get(partition);
        return last != null && last.offset() == row.next() ? last.count() : 0;
    }

    /** How long to wait after so many failures in a row. */
    static Duration waitAfter(int failures, Duration first) {
        return first.multipliedBy(1L << Math.max(failures - 1, 0));
    }
}
