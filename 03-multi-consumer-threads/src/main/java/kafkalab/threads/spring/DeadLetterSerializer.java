package kafkalab.threads.spring;

import java.util.Map;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.springframework.kafka.support.serializer.DelegatingByTypeSerializer;
import org.springframework.kafka.support.serializer.JacksonJsonSerializer;

/**
 * A dead letter is the bytes that could not be decoded, or an order on which the listener failed. Both must be
 * written: Spring tries a letter again for ever, and its partition waits.
 */
public final class DeadLetterSerializer extends DelegatingByTypeSerializer {
    public DeadLetterSerializer() {
        super(Map.of(byte[].class, new ByteArraySerializer(), Order.class, new JacksonJsonSerializer<>().noTypeInfo()));
    }
}
