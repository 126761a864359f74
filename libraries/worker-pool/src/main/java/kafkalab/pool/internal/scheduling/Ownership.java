package kafkalab.pool.internal.scheduling;

import org.apache.kafka.common.TopicPartition;

/** One spell of owning a partition, as the workers see it. A partition that comes back gets a new one. */
public final class Ownership {
    private final TopicPartition partition;

    /** Written under the scheduler's lock; a worker may read it without. */
    volatile boolean ended;

    /** How many of its records are with a worker. Guarded by the scheduler's lock. */
    int running;

    public Ownership(TopicPartition partition) {
        this.partition = partition;
    }

    public boolean hasEnded() {
        return ended;
    }

    public TopicPartition partition() {
        return partition;
    }
}
