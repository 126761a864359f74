package kafkalab.deserializers;

import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Map;
import kafkalab.deserializers.json.Reasons;
import kafkalab.deserializers.json.StrictJson;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.ObjectReader;

/**
 * Reads UTF-8 JSON into one type, which the consumer chooses. It returns the value that was written, or throws {@link
 * SerializationException} with the cause. It returns null only for a tombstone. Once configured, it is thread-safe.
 *
 * <p>Unknown fields are ignored, and a field may be missing only if it is declared so, as with {@code Optional} or {@code
 * Nullable}. A type that cannot be read rightly is refused at the start, with a {@link ConfigException}. The limits are
 * {@link #MAX_BYTES}, {@link StrictJson#MAX_DEPTH} and {@link StrictJson#MAX_DIGITS}. The manual's
 * docs/json-deserializer.md has every rule.
 */
public final class JsonDeserializer<T> implements Deserializer<T> {
    public static final String KEY_TYPE_CONFIG = "key.deserializer.type";
    public static final String VALUE_TYPE_CONFIG = "value.deserializer.type";
    public static final int MAX_BYTES = 16 * 1024 * 1024;

    private static final char BYTE_ORDER_MARK = '\uFEFF';

    private volatile @Nullable ObjectReader reader;

    /** For Kafka, which calls {@link #configure} next. */
    public JsonDeserializer() {}

    public JsonDeserializer(Class<T> type) {
        reader = StrictJson.readerFor(type);
    }

    /** For a generic type, as in {@code new TypeReference<List<Order>>() {}}. */
    public JsonDeserializer(TypeReference<T> type) {
        reader = StrictJson.readerFor(type.getType());
    }

    /** Takes the type from the settings, unless the constructor was given one. */
    @Override
    public void configure(Map<String, ?> settings, boolean isKey) {
        if (reader == null) {
            String name = isKey ? KEY_TYPE_CONFIG : VALUE_TYPE_CONFIG;
            Object type = settings.get(name);
            if (type == null) {
                throw new ConfigException("JsonDeserializer needs " + name + ": the name of the class to read");
            }
            reader = StrictJson.readerFor((Type) ConfigDef.parseType(name, type, ConfigDef.Type.CLASS));
        }
    }

    @Override
    public @Nullable T deserialize(String topic, byte @Nullable [] data) {
        return data == null ? null : read(ByteBuffer.wrap(data));
    }

    /** The method that a consumer calls. Its default would first copy the bytes out of the fetch buffer. */
    @Override
    public @Nullable T deserialize(String topic, Headers headers, @Nullable ByteBuffer data) {
        return data == null ? null : read(data);
    }

    private T read(ByteBuffer data) {
        ObjectReader json = reader;
        if (json == null) {
            throw new IllegalStateException("JsonDeserializer has no type. Kafka does not configure an instance that"
                    + " you pass to it, so write new JsonDeserializer<>(YourRecord.class)");
        }
        try {
            return parse(json, text(data));
        } catch (JacksonException | SerializationException | NumberFormatException e) {
            String type = json.getValueType().getRawClass().getSimpleName();
            throw new SerializationException("Cannot read " + type + ": " + Reasons.explain(e, data), e);
        }
    }

    /** Given bytes, Jackson would guess their encoding, and let some invalid UTF-8 through. */
    private static CharBuffer text(ByteBuffer data) {
        if (data.remaining() > MAX_BYTES) {
            throw new SerializationException(data.remaining() + " bytes are over the limit of " + MAX_BYTES);
        }
        CharBuffer text = Utf8.decode(data);
        return text.hasRemaining() && text.get(0) == BYTE_ORDER_MARK ? text.position(1) : text;
    }

    private T parse(ObjectReader json, CharBuffer text) {
        try (JsonParser parser =
                json.createParser(text.array(), text.arrayOffset() + text.position(), text.remaining())) {
            JsonToken first = parser.nextToken();
            if (first == null) {
                throw new SerializationException("The record is empty, and only a null value is a tombstone");
            }
            T value = first == JsonToken.VALUE_NULL ? null : json.readValue(parser);
            if (value == null) {
                throw new SerializationException("The JSON reads as null, and only a null value is a tombstone");
            }
            return value;
        }
    }
}
