package kafkalab.pool.internal.workers;

import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.jspecify.annotations.Nullable;

/** Copies and measures records as they were fetched. */
final class RawRecords {
    private RawRecords() {}

    /** All that is known of a record that cannot be decoded. */
    static <K, V> ConsumerRecord<K, V> withoutContent(ConsumerRecord<byte[], byte[]> original) {
        return with(original, null, null, copyOf(original.headers()));
    }

    static ConsumerRecord<byte[], byte[]> copyOf(ConsumerRecord<byte[], byte[]> raw) {
        return with(raw, copyOf(raw.key()), copyOf(raw.value()), copyOf(raw.headers()));
    }

    private static Headers copyOf(Headers headers) {
        Headers copy = new RecordHeaders();
        headers.forEach(header -> copy.add(header.key(), copyOf(header.value())));
        return copy;
    }

    private static byte @Nullable [] copyOf(byte @Nullable [] bytes) {
        return bytes == null ? null : bytes.clone();
    }

    static <K, V> ConsumerRecord<K, V> with(
            ConsumerRecord<?, ?> raw, @Nullable K key, @Nullable V value, Headers headers) {
        return new ConsumerRecord<>(
                raw.topic(),
                raw.partition(),
                raw.offset(),
                raw.timestamp(),
                raw.timestampType(),
                raw.serializedKeySize(),
                raw.serializedValueSize(),
                key,
                value,
                headers,
                raw.leaderEpoch());
    }

    static int sizeOf(ConsumerRecord<byte[], byte[]> raw) {
        int size = lengthOf(raw.key()) + lengthOf(raw.value());
        for (Header header : raw.headers().toArray()) {
            size += header.key().length() + lengthOf(header.value());
        }
        return size;
    }

    private static int lengthOf(byte @Nullable [] bytes) {
        return bytes == null ? 0 : bytes.length;
    }
}
