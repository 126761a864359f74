package kafkalab.pool;

import java.util.Arrays;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Records with equal ordering keys run one after another. It compares bytes, as the producer's partitioner does, so
 * the key's own type needs no {@code equals}. It is comparable so that a hash map stays quick when hashes collide.
 */
final class OrderingKey implements Comparable<OrderingKey> {
    private static final byte[] WHOLE_PARTITION = {};

    private final TopicPartition partition;
    private final byte[] bytes;
    private final int hash;

    private OrderingKey(TopicPartition partition, byte[] bytes) {
        this.partition = partition;
        this.bytes = bytes;
        this.hash = 31 * Arrays.hashCode(bytes) + partition.hashCode();
    }

    /** Returns null for a record that waits for no other. */
    static @Nullable OrderingKey of(Ordering ordering, TopicPartition partition, byte @Nullable [] key) {
        return switch (ordering) {
            // A copy, because some deserializers hand this very array to the handler.
            case KEY -> key == null ? null : new OrderingKey(partition, key.clone());
            case PARTITION -> new OrderingKey(partition, WHOLE_PARTITION);
            case NONE -> null;
        };
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof OrderingKey key && partition.equals(key.partition) && Arrays.equals(bytes, key.bytes);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public int compareTo(OrderingKey other) {
        int order = Arrays.compare(bytes, other.bytes);
        if (order == 0) {
            order = Integer.compare(partition.partition(), other.partition.partition());
        }
        return order != 0 ? order : partition.topic().compareTo(other.partition.topic());
    }
}
