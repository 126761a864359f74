package kafkalab.pool.internal.scheduling;

import kafkalab.pool.internal.offsets.PartitionProgress.Slot;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * One fetched record on its way through the pool.
 *
 * @param record what the deserializers made of it; null if they have not managed yet
 * @param original as it was fetched; null if no dead letter or second decoding can need it
 * @param undecoded why {@code record} is null
 */
public record Task<K, V>(
        Ownership ownership,
        Slot slot,
        OrderingKey key,
        @Nullable ConsumerRecord<K, V> record,
        @Nullable ConsumerRecord<byte[], byte[]> original,
        @Nullable Undecoded undecoded) {

    /**
     * Why a task has no record.
     *
     * @param failure null if the deserializers have not been tried
     * @param decodedBefore how many other records they had decoded by then
     */
    public record Undecoded(@Nullable Throwable failure, long decodedBefore) {}

    /** Names the record without its content, which does not belong in a log. */
    @Override
    public String toString() {
        return "Offset " + slot.offset() + " of " + ownership.partition();
    }
}
