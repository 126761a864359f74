package kafkalab.deserializers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import tools.jackson.databind.json.JsonMapper;

/** Reads one record with a new deserializer. */
final class Json {
    private Json() {}

    static <T> T read(Class<T> type, String json) {
        return new JsonDeserializer<>(type).deserialize("topic", json.getBytes(UTF_8));
    }

    static void assertReadBack(Object value) {
        String json = JsonMapper.shared().writeValueAsString(value);

        assertThat(read(value.getClass(), json))
                .as(json)
                .usingRecursiveComparison()
                .withEqualsForType(Double::equals, Double.class)
                .withEqualsForType(Float::equals, Float.class)
                .isEqualTo(value);
    }
}
