package kafkalab.pool;

import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * One fetched record on its way through the pool.
 *
 * @param key null if the record waits for no other
 * @param deadLetter the record as it was fetched, addressed to the dead-letter topic; null if there is none
 */
record Task<K, V>(
        Ownership ownership,
        PartitionProgress.Slot slot,
        @Nullable OrderingKey key,
        Payload<K, V> payload,
        @Nullable ProducerRecord<byte[], byte[]> deadLetter) {

    /** What the deserializers made of the record's bytes. */
    sealed interface Payload<K, V> {}

    record Decoded<K, V>(ConsumerRecord<K, V> record) implements Payload<K, V> {}

    record Undecodable<K, V>(Throwable cause) implements Payload<K, V> {}

    /** Names the record without its content, which does not belong in a log. */
    @Override
    public String toString() {
        return "Offset " + slot.offset() + " of " + ownership.partition();
    }
}
