package kafkalab.deserializers;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Reads one record with a new deserializer. */
final class Json {
    private Json() {}

    static <T> T read(Class<T> type, String json) {
        return new JsonDeserializer<>(type).deserialize("topic", json.getBytes(UTF_8));
    }
}
