package kafkalab.deserializers.exercises;

import java.nio.ByteBuffer;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Deserializer;

/**
 * This deserializer has read payments for years. Today a producer began to write version 2, and its payments arrive as
 * 0 cents, with no error. Numbers are big-endian and signed.
 *
 * <pre>
 * version 1:  01 | cents (4 bytes)                                 always in EUR
 * version 2:  02 | cents (8 bytes) | currency (3 letters, A to Z)
 * </pre>
 *
 * Repair it. It must read both versions, in any order, since the topic holds both. For any other version, a wrong
 * length or a currency that is not three capital letters, it must throw SerializationException.
 */
public class SecondVersion implements Deserializer<Payment> {
    @Override
    public Payment deserialize(String topic, byte[] data) {
        if (data == null) {
            return null;
        }
        if (data.length < 5) {
            throw new SerializationException("A payment has 5 bytes, not " + data.length);
        }
        return new Payment(ByteBuffer.wrap(data).getInt(1), "EUR");
    }
}
