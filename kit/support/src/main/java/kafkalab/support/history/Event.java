package kafkalab.support.history;

import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * One thing that happened.
 *
 * @param nanos from {@link System#nanoTime}, which processes on one machine share
 * @param member who did it: a consumer with all its workers
 * @param partition {@link #NO_PARTITION} for a crash
 * @param offset the record's; for a commit the next to read; otherwise {@link #NO_OFFSET}
 */
public record Event(
        long nanos,
        Kind kind,
        String member,
        String thread,
        TopicPartition partition,
        long offset,
        @Nullable String key) {
    public static final TopicPartition NO_PARTITION = new TopicPartition("", -1);
    public static final long NO_OFFSET = -1;

    /** What happened. */
    public enum Kind {
        PRODUCED,
        ASSIGNED,
        /** The member gave the partition up. */
        REVOKED,
        /** The member found that the partition had been taken from it. */
        EVICTED,
        STARTED,
        /** The record needs no more work: it was processed, or put in a dead-letter topic. */
        FINISHED,
        /** One attempt at the record threw. */
        FAILED,
        COMMITTED,
        CRASHED
    }
}
