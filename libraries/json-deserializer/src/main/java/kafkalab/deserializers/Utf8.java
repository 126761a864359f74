package kafkalab.deserializers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import org.apache.kafka.common.errors.SerializationException;

/** UTF-8 that fails on bad input. {@code new String} and {@code getBytes} put another character in its place. */
public final class Utf8 {
    private Utf8() {}

    /** Decodes the buffer's remaining bytes, and leaves its position alone. */
    public static CharBuffer decode(ByteBuffer data) {
        ByteBuffer bytes = data.slice();
        try {
            return UTF_8.newDecoder().decode(bytes);
        } catch (CharacterCodingException e) {
            throw new SerializationException("The text is not valid UTF-8 at byte " + bytes.position(), e);
        }
    }

    /** The text's bytes. */
    public static ByteBuffer encode(String text) {
        try {
            return UTF_8.newEncoder().encode(CharBuffer.wrap(text));
        } catch (CharacterCodingException e) {
            throw new SerializationException("The text holds half of a surrogate pair, which UTF-8 cannot store", e);
        }
    }
}
