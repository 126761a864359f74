package kafkalab.deserializers.experiments;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import org.apache.kafka.common.utils.Bytes;
import org.jspecify.annotations.Nullable;

/** Bytes for people to read. */
public final class Hex {
    private static final int MOST_BYTES = 64;

    private Hex() {}

    /** Any of Kafka's three kinds of raw bytes in hexadecimal, cut after 64 bytes. Any other value as its text. */
    public static String show(@Nullable Object value) {
        if (value instanceof byte[] array) {
            return of(ByteBuffer.wrap(array));
        }
        if (value instanceof Bytes bytes) {
            return of(ByteBuffer.wrap(bytes.get()));
        }
        return value instanceof ByteBuffer buffer ? of(buffer) : String.valueOf(value);
    }

    private static String of(ByteBuffer buffer) {
        int size = buffer.remaining();
        byte[] start = new byte[Math.min(size, MOST_BYTES)];
        buffer.get(buffer.position(), start);
        String hex = size == 0 ? "(0 bytes)" : HexFormat.ofDelimiter(" ").formatHex(start);
        return size > MOST_BYTES ? hex + " ... (" + size + " bytes)" : hex;
    }
}
