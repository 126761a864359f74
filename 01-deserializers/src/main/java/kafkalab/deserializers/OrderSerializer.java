package kafkalab.deserializers;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;

/**
 * Step 1 of a custom deserializer: fix the format. Numbers are big-endian, and a text is a 4-byte length and then that
 * many bytes of UTF-8.
 *
 * <pre>
 * version 1:  01 | id (8 bytes) | cents (8 bytes) | customer (text)
 * version 2:  02 | id (8 bytes) | cents (8 bytes) | customer (text) | coupon (text)
 * </pre>
 *
 * An order with no coupon is written as version 1, so consumers that know only that version can still read it.
 */
public final class OrderSerializer implements Serializer<Order> {
    static final byte PLAIN = 1;
    static final byte WITH_COUPON = 2;

    @Override
    public byte @Nullable [] serialize(String topic, @Nullable Order order) {
        if (order == null) {
            return null;
        }
        List<ByteBuffer> texts = Stream.concat(Stream.of(order.customer()), order.coupon().stream())
                .map(Utf8::encode)
                .toList();
        int textBytes = texts.stream()
                .mapToInt(text -> Integer.BYTES + text.remaining())
                .sum();
        ByteBuffer out = ByteBuffer.allocate(1 + 2 * Long.BYTES + textBytes);
        out.put(order.coupon().isPresent() ? WITH_COUPON : PLAIN);
        out.putLong(order.id()).putLong(order.cents());
        texts.forEach(text -> out.putInt(text.remaining()).put(text));
        return out.array();
    }
}
