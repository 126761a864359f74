package kafkalab.deserializers.exercises;

import java.nio.ByteBuffer;
import kafkalab.deserializers.JsonDeserializer;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.utils.Bytes;

/**
 * A topic holds the stock of each product as a JSON number, and a null value means "remove this product". This
 * deserializer must never throw, so that the consumer needs no seek. But products vanish, and the bytes that it keeps
 * of a bad record are not that record's.
 *
 * <p>Repair it. Return null only for a null value, {@code Stock.Count} for what {@code json} can read, and for all else
 * {@code Stock.Unreadable} with exactly the bytes of that value. Both methods must work.
 */
@SuppressWarnings("all") // The linter would give away part of the answer.
public class NotADelete implements Deserializer<Stock> {
    private final JsonDeserializer<Long> json = new JsonDeserializer<>(Long.class);

    @Override
    public Stock deserialize(String topic, byte[] data) {
        return deserialize(topic, new RecordHeaders(), data == null ? null : ByteBuffer.wrap(data));
    }

    /** A consumer calls this one. */
    @Override
    public Stock deserialize(String topic, Headers headers, ByteBuffer data) {
        if (data == null || !data.hasRemaining()) {
            return null;
        }
        try {
            return new Stock.Count(json.deserialize(topic, headers, data));
        } catch (SerializationException e) {
            return new Stock.Unreadable(Bytes.wrap(data.array()));
        }
    }
}
