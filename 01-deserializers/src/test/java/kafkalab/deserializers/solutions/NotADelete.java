package kafkalab.deserializers.solutions;

import java.nio.ByteBuffer;
import kafkalab.deserializers.JsonDeserializer;
import kafkalab.deserializers.exercises.Stock;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.utils.Bytes;

public class NotADelete implements Deserializer<Stock> {
    private final JsonDeserializer<Long> json = new JsonDeserializer<>(Long.class);

    @Override
    public Stock deserialize(String topic, byte[] data) {
        return deserialize(topic, new RecordHeaders(), data == null ? null : ByteBuffer.wrap(data));
    }

    /** A consumer calls this one. */
    @Override
    public Stock deserialize(String topic, Headers headers, ByteBuffer data) {
        if (data == null) {
            return null;
        }
        try {
            return new Stock.Count(json.deserialize(topic, headers, data));
        } catch (SerializationException e) {
            // The buffer is a window on all that was fetched, and array() would return all of it.
            byte[] copy = new byte[data.remaining()];
            data.duplicate().get(copy);
            return new Stock.Unreadable(Bytes.wrap(copy));
        }
    }
}
