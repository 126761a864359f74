package kafkalab.deserializers;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;

/** Reads a topic that is moving from binary orders to JSON. A header picks one of two known formats, never a class. */
public final class AnyOrderDeserializer implements Deserializer<Order> {
    public static final String FORMAT_HEADER = "content-type";
    public static final String JSON = "application/json";

    private final OrderDeserializer binary = new OrderDeserializer();
    private final JsonDeserializer<Order> json = new JsonDeserializer<>(Order.class);

    @Override
    public @Nullable Order deserialize(String topic, Headers headers, byte @Nullable [] data) {
        Header header = headers.lastHeader(FORMAT_HEADER);
        if (header == null || data == null) {
            return deserialize(topic, data);
        }
        String format = header.value() == null ? "" : new String(header.value(), UTF_8);
        if (!format.equals(JSON)) {
            throw new SerializationException("Unknown " + FORMAT_HEADER + " \"" + format + "\"");
        }
        return json.deserialize(topic, data);
    }

    /** The old producers set no header. */
    @Override
    public @Nullable Order deserialize(String topic, byte @Nullable [] data) {
        return binary.deserialize(topic, data);
    }
}
