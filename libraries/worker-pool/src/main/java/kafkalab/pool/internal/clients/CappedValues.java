package kafkalab.pool.internal.clients;

import java.nio.ByteBuffer;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/**
 * The consumer's value deserializer, which limits the bytes that one poll brings. For the poll thread.
 *
 * <p>Kafka's own limits count compressed bytes, so a poll of 1 MB can unpack to 500 MB. Once the allowance is used up,
 * this keeps no more values, and the pool seeks back to the first record that it left out.
 */
public final class CappedValues extends ByteArrayDeserializer {
    private static final byte[] LEFT_OUT = new byte[0];

    private long allowance = Long.MAX_VALUE;

    /** For the next poll. Its first record is kept, however large. */
    public void allow(long bytes) {
        allowance = bytes;
    }

    @Override
    public byte[] deserialize(String topic, Headers headers, ByteBuffer value) {
        boolean isLeftOut = allowance < 0;
        for (Header header : headers.toArray()) {
            // Until its key and value have been read, a header holds on to the whole unpacked record.
            allowance -= header.key().length() + (header.value() == null ? 0 : header.value().length);
        }
        if (isLeftOut) {
            return LEFT_OUT;
        }
        byte[] bytes = new byte[value.remaining()];
        value.get(value.position(), bytes);
        allowance -= bytes.length;
        return bytes;
    }

    /** How many of a partition's records, counted from the first, have their values. */
    public int countWhole(List<ConsumerRecord<byte[], byte[]>> records) {
        int whole = allowance < 0 ? 0 : records.size();
        while (whole < records.size() && records.get(whole).value() != LEFT_OUT) {
            whole++;
        }
        return whole;
    }
}
