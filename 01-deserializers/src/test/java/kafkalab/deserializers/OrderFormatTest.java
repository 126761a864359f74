package kafkalab.deserializers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HexFormat;
import java.util.Optional;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OrderFormatTest {
    private static final String ID_AND_CENTS = "0000000000000001" + "00000000000004e2";

    private static Order read(String hex) {
        return new OrderDeserializer().deserialize("orders", HexFormat.of().parseHex(hex));
    }

    /** A round trip alone would not notice if both sides changed, and left the stored records behind. */
    @Test
    void storedRecordsOfBothVersionsStayReadable() {
        assertThat(read("01" + ID_AND_CENTS + "00000003416461")).isEqualTo(new Order(1, "Ada", 1250));
        assertThat(read("02" + ID_AND_CENTS + "00000003416461" + "00000002c3a9"))
                .isEqualTo(new Order(1, "Ada", 1250, Optional.of("é")));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "01 | ffffffff41   | customer claims -1 bytes",
                "01 | 7fffffff41   | customer claims 2147483647 bytes, and 1 remain",
                "02 | 0000000141   | cut short",
                "01 | 000000014142 | left over",
                "01 | 00000001e9   | not valid UTF-8",
                "ff | 0000000141   | version 255"
            })
    void aDamagedOrderFailsWithItsCause(String version, String texts, String cause) {
        assertThatThrownBy(() -> read(version + ID_AND_CENTS + texts))
                .isInstanceOf(SerializationException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void onlyNullIsATombstone() {
        assertThat(new OrderSerializer().serialize("orders", null)).isNull();
        assertThat(new OrderDeserializer().deserialize("orders", null)).isNull();
        assertThatThrownBy(() -> read("")).hasMessageContaining("cut short after 0 bytes");
    }

    @Test
    void textThatUtf8CannotStoreIsRefusedAndNotReplaced() {
        assertThatThrownBy(() -> new OrderSerializer().serialize("orders", new Order(1, "\ud83d", 1)))
                .isInstanceOf(SerializationException.class)
                .hasMessageContaining("surrogate");
    }

    @Test
    void aFormatHeaderThatNamesAClassIsRefused() {
        var headers = new RecordHeaders().add(AnyOrderDeserializer.FORMAT_HEADER, "java.lang.String".getBytes(UTF_8));

        assertThatThrownBy(() -> new AnyOrderDeserializer().deserialize("orders", headers, "{}".getBytes(UTF_8)))
                .isInstanceOf(SerializationException.class)
                .hasMessage("Unknown content-type \"java.lang.String\"");
    }
}
