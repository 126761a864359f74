package kafkalab.pool.internal.scheduling;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * One key's records in offset order. The first is the one that is running, retrying or next. The scheduler's lock
 * guards it.
 */
public final class Lane<K, V> {
    final OrderingKey key;
    final Deque<Task<K, V>> tasks = new ArrayDeque<>(2);
    boolean isFresh = true;
    boolean running;

    // The rest is about the first record.

    int attempts;

    /** Its failures, without those that an outage explains. */
    int strikes;

    /** The {@link Attempt#start()} of its first attempt. */
    long firstStart;

    long retryAt;
    boolean retriesInOutage;

    Lane(OrderingKey key) {
        this.key = key;
    }
}
