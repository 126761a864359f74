package kafkalab.threads.spring;

import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;
import org.springframework.kafka.support.serializer.JacksonJsonDeserializer;

/** Spring's JSON deserializer, except that the JSON text {@code null} fails: it would pass for a tombstone, and delete. */
public final class OrderDeserializer extends JacksonJsonDeserializer<Order> {
    @Override
    public @Nullable Order deserialize(String topic, Headers headers, byte @Nullable [] data) {
        Order order = super.deserialize(topic, headers, data);
        if (order == null && data != null) {
            throw new SerializationException(
                    "The value is the JSON text null, which is neither an order nor a tombstone.");
        }
        return order;
    }
}
