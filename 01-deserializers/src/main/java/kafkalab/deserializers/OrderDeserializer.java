package kafkalab.deserializers;

import static kafkalab.deserializers.OrderSerializer.PLAIN;
import static kafkalab.deserializers.OrderSerializer.WITH_COUPON;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;

/**
 * Step 2 of a custom deserializer: implement the interface. It reads both versions of {@link OrderSerializer}'s format,
 * and throws {@link SerializationException} for any other bytes.
 */
public final class OrderDeserializer implements Deserializer<Order> {
    @Override
    public @Nullable Order deserialize(String topic, byte @Nullable [] data) {
        if (data == null) {
            return null;
        }
        try {
            return read(ByteBuffer.wrap(data));
        } catch (BufferUnderflowException e) {
            throw new SerializationException("The order is cut short after " + data.length + " bytes", e);
        }
    }

    private static Order read(ByteBuffer in) {
        byte version = in.get();
        if (version != PLAIN && version != WITH_COUPON) {
            throw new SerializationException("Unknown order format version " + Byte.toUnsignedInt(version));
        }
        long id = in.getLong();
        long cents = in.getLong();
        String customer = text(in, "customer");
        Optional<String> coupon = version == WITH_COUPON ? Optional.of(text(in, "coupon")) : Optional.empty();
        if (in.hasRemaining()) {
            throw new SerializationException("Bytes left over after the order: " + in.remaining());
        }
        return new Order(id, customer, cents, coupon);
    }

    private static String text(ByteBuffer in, String field) {
        int length = in.getInt();
        // The length is the sender's word. Unchecked, four bytes could make this process allocate 2 GB.
        if (length < 0 || length > in.remaining()) {
            throw new SerializationException(
                    "The " + field + " claims " + length + " bytes, and " + in.remaining() + " remain");
        }
        byte[] bytes = new byte[length];
        in.get(bytes);
        return Utf8.decode(ByteBuffer.wrap(bytes)).toString();
    }
}
