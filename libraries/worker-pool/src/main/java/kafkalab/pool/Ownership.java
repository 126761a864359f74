package kafkalab.pool;

import org.apache.kafka.common.TopicPartition;

/** One spell of owning a partition, as the workers see it. A partition that comes back gets a new one. */
final class Ownership {
    private final TopicPartition partition;

    /** Written under the scheduler's lock; a worker may read it without. */
    volatile boolean ended;

    /** How many of its records are with a worker. Guarded by the scheduler's lock. */
    int running;

    Ownership(TopicPartition partition) {
        this.partition = partition;
    }

    TopicPartition partition() {
        return partition;
    }
}
