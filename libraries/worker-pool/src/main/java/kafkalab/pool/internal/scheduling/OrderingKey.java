package kafkalab.pool.internal.scheduling;

import java.util.Arrays;
import kafkalab.pool.Ordering;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Records with equal ordering keys run one after another. It compares bytes, as the producer's partitioner does, so
 * the key's own type needs no {@code equals}. It is comparable so that a hash map stays quick when hashes collide.
 */
public final class OrderingKey implements Comparable<OrderingKey> {
    private static final byte[] NO_BYTES = {};
    private static final long ANY_OFFSET = -1;

    private final TopicPartition partition;
    private final byte[] bytes;
    private final long offset;
    private final int hash;

    private OrderingKey(TopicPartition partition, byte[] bytes, long offset) {
        this.partition = partition;
        this.bytes = bytes;
        this.offset = offset;
        this.hash = 31 * (Arrays.hashCode(bytes) + Long.hashCode(offset)) + partition.hashCode();
    }

    /**
     * A record that is unordered has a key of its own. It waits only for itself: after a rebalance it can be fetched
     * again while it is still running.
     */
    public static OrderingKey of(Ordering ordering, TopicPartition partition, byte @Nullable [] key, long offset) {
        if (ordering == Ordering.PARTITION) {
            return new OrderingKey(partition, NO_BYTES, ANY_OFFSET);
        }
        return ordering == Ordering.NONE || key == null
                ? new OrderingKey(partition, NO_BYTES, offset)
                // A copy, because some deserializers hand this very array to the handler.
                : new OrderingKey(partition, key.clone(), ANY_OFFSET);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof OrderingKey key
                && offset == key.offset
                && partition.equals(key.partition)
                && Arrays.equals(bytes, key.bytes);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public int compareTo(OrderingKey other) {
        int order = Arrays.compare(bytes, other.bytes);
        if (order == 0) {
            order = Long.compare(offset, other.offset);
        }
        if (order == 0) {
            order = Integer.compare(partition.partition(), other.partition.partition());
        }
        return order != 0 ? order : partition.topic().compareTo(other.partition.topic());
    }
}
