package kafkalab.deserializers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static kafkalab.deserializers.Json.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HexFormat;
import java.util.Map;
import org.apache.kafka.common.errors.SerializationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rarer value types, and the shortest inputs that each error message has to get right. */
class JsonEdgesTest {
    @ParameterizedTest
    @CsvSource({
        "java.time.ZonedDateTime, 2030-01-31T09:30+01:00[Europe/Paris]",
        "java.time.LocalDateTime, 2030-01-31T09:30",
        "java.time.LocalTime, 09:30",
        "java.time.OffsetTime, 09:30+01:00",
        "java.time.YearMonth, 2030-01",
        "java.time.Month, JANUARY",
        "java.time.Duration, PT1M30S",
        "java.time.Period, P3D",
        "java.time.ZoneId, Europe/Paris",
        "java.util.Currency, EUR",
        "java.net.URI, urn:order:7"
    })
    void aValueThatJsonCarriesAsTextIsReadAsWritten(Class<?> type, String text) {
        assertThat(read(type, '"' + text + '"')).isInstanceOf(type).hasToString(text);
    }

    @Test
    void anArrayOfFloatsIsRead() {
        assertThat(read(float[].class, "[1,2.5]")).containsExactly(1f, 2.5f);
    }

    @Test
    void zeroWithAnExponentIsZero() {
        assertThat(read(Double.class, "0e5")).isZero();
    }

    @Test
    void aCapitalExponentIsCheckedToo() {
        assertThatThrownBy(() -> read(Double.class, "1E999")).hasMessageContaining("would become Infinity");
    }

    @Test
    void aBoxedNumberOrCharacterMayBeNull() {
        assertThat(read(Double[].class, "[null]")).containsOnlyNulls();
        assertThat(read(Character[].class, "[null]")).containsOnlyNulls();
    }

    @ParameterizedTest
    @ValueSource(classes = {double[].class, float[].class})
    void aNumberIsNotAnArray(Class<?> type) {
        assertThatThrownBy(() -> read(type, "1")).hasMessageContaining("Expected an array");
    }

    @Test
    void aTypeIsTakenFromTheSettingOfItsOwnSide() {
        var settings =
                Map.of(JsonDeserializer.KEY_TYPE_CONFIG, Long.class, JsonDeserializer.VALUE_TYPE_CONFIG, Short.class);
        JsonDeserializer<Object> keys = new JsonDeserializer<>();
        keys.configure(settings, true);

        assertThat(keys.deserialize("edges", "7".getBytes(UTF_8))).isEqualTo(7L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0000000001 | schema id 1.
            0000000000 | UTF-16 or binary data
            7b00       | UTF-16 or binary data
            fffe       | UTF-16 or binary data
            feff       | UTF-16 or binary data
            7b         | (line 1, column 2)
            0a7b       | (line 2, column 2)
            """)
    void theShortestRecordsFailWithTheirCause(String hex, String cause) {
        var purchases = new JsonDeserializer<>(Purchase.class);

        assertThatThrownBy(() -> purchases.deserialize("edges", HexFormat.of().parseHex(hex)))
                .isInstanceOf(SerializationException.class)
                .hasMessageContaining(cause);
    }
}
