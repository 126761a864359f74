package kafkalab.deserializers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import kafkalab.deserializers.json.StrictJson;
import kafkalab.support.process.ChildJvm;
import kafkalab.support.process.ChildTask;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole records: how they are encoded and framed, and how large they may be. */
class JsonRecordsTest {
    private static final String JSON = "{\"id\":1,\"customer\":\"Zoë 订单\",\"cents\":100}";
    private static final Purchase PURCHASE = new Purchase(1, "Zoë 订单", 100);

    private final JsonDeserializer<Purchase> purchases = new JsonDeserializer<>(Purchase.class);

    private Purchase read(String json) {
        return purchases.deserialize("purchases", json.getBytes(UTF_8));
    }

    private void assertRefused(byte[] bytes, String cause) {
        assertThatThrownBy(() -> purchases.deserialize("purchases", bytes))
                .isInstanceOf(SerializationException.class)
                .hasMessageStartingWith("Cannot read Purchase: ")
                .hasMessageContaining(cause);
    }

    private void assertRefused(String json, String cause) {
        assertRefused(json.getBytes(UTF_8), cause);
    }

    private static String withField(String value) {
        return JSON.replace("}", ",\"extra\":" + value + "}");
    }

    @Test
    void onlyNullIsATombstone() {
        assertThat(purchases.deserialize("purchases", null)).isNull();
        assertThat(purchases.deserialize("purchases", new RecordHeaders(), (ByteBuffer) null))
                .isNull();
        for (String json : List.of("", " \r\n", "\uFEFF", "null", " null\n")) {
            assertRefused(json, "only a null value is a tombstone");
        }
    }

    @Test
    void aByteOrderMarkLineEndsAndSpacesChangeNothing() {
        assertThat(read("\uFEFF" + JSON)).isEqualTo(PURCHASE);
        assertThat(read(" \t" + JSON.replace(",", " ,\r\n  ") + "\r\n")).isEqualTo(PURCHASE);
        assertThat(read(JSON.replace(",", ",\r"))).isEqualTo(PURCHASE);
    }

    /** Latin-1, an overlong slash, an encoded surrogate, and a character that is cut short. */
    @ParameterizedTest
    @ValueSource(strings = {"e9", "c0af", "eda080", "e8ae"})
    void invalidUtf8IsNotReplaced(String hex) {
        String raw = new String(HexFormat.of().parseHex(hex), ISO_8859_1);
        assertRefused(JSON.replace("Zoë 订单", raw).getBytes(ISO_8859_1), "not valid UTF-8 at byte 20");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16", "UTF-16LE", "UTF-16BE"})
    void utf16IsNamed(String charset) {
        assertRefused(JSON.getBytes(Charset.forName(charset)), "looks like UTF-16");
    }

    @Test
    void schemaRegistryFramingIsNamedWithItsId() {
        assertRefused("\0\0\0\0\1" + JSON, "Schema Registry framing, with schema id 1.");
        assertRefused("\0\0\0\1\2" + JSON, "schema id 258.");
        assertRefused(ByteBuffer.allocate(Long.BYTES).putLong(42).array(), "binary data");
    }

    @Test
    void anExtraFieldIsIgnoredAndAMissingOneIsNamed() {
        assertThat(read(withField("[1,{}]"))).isEqualTo(PURCHASE);
        assertRefused("{}", "Missing required creator property 'id'");
        assertRefused("{\"id\":1,\"cents\":100}", "'customer'");
    }

    @Test
    void nothingMayFollowTheValue() {
        assertRefused(JSON + " junk", "junk");
        assertRefused(JSON + "\n" + JSON, "Trailing token");
    }

    @Test
    void aRepeatedFieldIsRefused() {
        assertRefused(JSON.replace("}", ",\"cents\":1}"), "Duplicate Object property \"cents\"");
    }

    @Test
    void theRecordsOwnConstructorMayRefuseAValue() {
        assertRefused("{\"id\":1,\"customer\":null,\"cents\":100}", "a purchase needs a customer");
    }

    @Test
    void nestingEndsAtTheStatedDepth() {
        int inside = StrictJson.MAX_DEPTH - 1;
        assertThat(read(withField("[".repeat(inside) + "]".repeat(inside)))).isEqualTo(PURCHASE);
        assertRefused(withField("[".repeat(inside + 1) + "]".repeat(inside + 1)), "nesting depth");
        assertRefused(withField("{\"a\":".repeat(5_000) + "1" + "}".repeat(5_000)), "nesting depth");
    }

    @Test
    void numbersEndAtTheStatedLength() {
        assertThat(read(withField("9".repeat(StrictJson.MAX_DIGITS)))).isEqualTo(PURCHASE);
        assertRefused(withField("9".repeat(StrictJson.MAX_DIGITS + 1)), "length");
    }

    @Test
    void namesEndAtTheStatedLength() {
        assertThat(read(withField("1").replace("extra", "a".repeat(50_000)))).isEqualTo(PURCHASE);
        assertRefused(withField("1").replace("extra", "a".repeat(50_001)), "Name length");
    }

    @Test
    void recordsEndAtTheStatedSize() {
        String name = "a"
                .repeat(JsonDeserializer.MAX_BYTES
                        - JSON.replace(PURCHASE.customer(), "").length());
        String largest = JSON.replace(PURCHASE.customer(), name);

        assertThat(read(largest).customer().length()).isEqualTo(name.length());
        assertRefused(largest + " ", "over the limit of 16777216");
    }

    @Test
    void anErrorQuotesLittleOfALargeRecord() {
        assertThatThrownBy(() -> read("{\"id\":\"" + "x".repeat(100_000) + "\"}"))
                .message()
                .hasSizeLessThan(400);
    }

    @Test
    void aBufferIsReadFromItsPositionToItsLimitAndIsLeftAlone() {
        byte[] padded = ("xx" + JSON + "yy").getBytes(UTF_8);
        ByteBuffer window = ByteBuffer.wrap(padded, 2, padded.length - 4).asReadOnlyBuffer();

        assertThat(purchases.deserialize("purchases", new RecordHeaders(), window))
                .isEqualTo(PURCHASE);
        assertThat(window.position()).isEqualTo(2);
    }

    record Visit(String place, Instant at) {}

    /** Prints in ASCII what it read. */
    record Elsewhere() implements ChildTask {
        @Override
        public void run(BlockingQueue<String> fromParent) {
            var visits = new JsonDeserializer<>(Visit.class);
            for (String zone : List.of("Z", "+00:00", "")) {
                String json = "{\"place\":\"东京\",\"at\":\"2030-01-31T09:30:00" + zone + "\"}";
                try {
                    Visit visit = visits.deserialize("visits", json.getBytes(UTF_8));
                    System.out.println("read " + visit.place().equals("东京") + " " + visit.at());
                } catch (SerializationException e) {
                    System.out.println("refused");
                }
            }
            System.out.println("done in " + Charset.defaultCharset() + " " + ZoneId.systemDefault());
        }
    }

    @Test
    void theMachinesCharsetAndZoneHaveNoEffect() {
        List<String> flags =
                List.of("-XX:TieredStopAtLevel=1", "-Dfile.encoding=ISO-8859-1", "-Duser.timezone=Asia/Tokyo");
        try (ChildJvm child = ChildJvm.of(new Elsewhere()).flags(flags).start()) {
            assertThat(child.awaitLine("done")).endsWith("ISO-8859-1 Asia/Tokyo");
            assertThat(child.lines())
                    .containsSequence("read true 2030-01-31T09:30:00Z", "read true 2030-01-31T09:30:00Z", "refused");
        }
    }
}
