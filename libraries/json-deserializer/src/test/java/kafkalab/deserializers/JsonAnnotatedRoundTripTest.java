package kafkalab.deserializers;

import static com.fasterxml.jackson.annotation.JsonFormat.Shape.ARRAY;
import static com.fasterxml.jackson.annotation.JsonFormat.Shape.NUMBER;
import static com.fasterxml.jackson.annotation.JsonFormat.Shape.STRING;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonAnySetter;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonIncludeProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeInfo.As;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import kafkalab.deserializers.JsonRoundTripTest.Labelled;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.annotation.JsonDeserialize;
import tools.jackson.databind.annotation.JsonNaming;
import tools.jackson.databind.annotation.JsonSerialize;
import tools.jackson.databind.ser.std.ToStringSerializer;

/** What the default mapper writes is also read back where annotations change its shape, which fields it has, and its subtypes. */
@SuppressWarnings("ArrayRecordComponent")
class JsonAnnotatedRoundTripTest {
    private static final long PAST_2_POW_53 = 9007199254740993L;

    record Quoted(
            @JsonFormat(shape = STRING) long id,
            @JsonFormat(shape = STRING) BigDecimal amount,
            @JsonFormat(shape = STRING) double ratio,
            @JsonFormat(shape = STRING) Boolean flag,
            @JsonFormat(shape = STRING) Instant at) {}

    record QuotedInside(
            @JsonFormat(shape = STRING) List<Long> ids,
            @JsonFormat(shape = STRING) Optional<Integer> count,
            @JsonFormat(shape = STRING) OptionalLong total,
            @JsonFormat(shape = STRING) long[] whole,
            @JsonFormat(shape = STRING) double[] wide) {}

    record ForJavaScript(
            @JsonSerialize(using = ToStringSerializer.class) long id,

            @JsonSerialize(contentUsing = ToStringSerializer.class)
            List<Long> parts) {}

    record Bit(
            @JsonFormat(shape = NUMBER) boolean on,
            @JsonFormat(shape = NUMBER) Boolean off) {}

    @JsonFormat(shape = ARRAY)
    record Point(int x, int y) {}

    @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
    record Snake(long orderId, @JsonProperty("TOTAL") long totalCents) {}

    record Flat(long id, @JsonUnwrapped(prefix = "to_") Snake address) {}

    static Stream<Object> formats() {
        return Stream.of(
                new Quoted(PAST_2_POW_53, new BigDecimal("1.50"), 0.1, true, Instant.EPOCH),
                new Quoted(-1, null, Double.NaN, null, null),
                new QuotedInside(
                        List.of(PAST_2_POW_53), Optional.of(1), OptionalLong.of(2), new long[] {3}, new double[] {0.5}),
                new ForJavaScript(PAST_2_POW_53, List.of(1L)),
                new Bit(true, false),
                new Point(1, 2),
                new Snake(1, 2),
                new Flat(1, new Snake(2, 3)));
    }

    record Ignored(
            long id,
            @JsonIgnore String cache,
            @JsonIgnore double score,
            @JsonIgnore char mark) {}

    @JsonIgnoreProperties("cache")
    record IgnoredByName(long id, String cache) {}

    @JsonIncludeProperties("id")
    record OnlyId(long id, String cache) {}

    record Secret(
            long id,

            @JsonProperty(access = JsonProperty.Access.WRITE_ONLY)
            String password) {}

    record Open(long id, @JsonAnySetter @JsonAnyGetter Map<String, Object> rest) {}

    @JsonInclude(Include.NON_NULL)
    record NoNulls(long id, String note, List<String> tags, JsonNode extra) {}

    record NoEmpties(
            @JsonInclude(Include.NON_EMPTY) List<String> tags,
            @JsonInclude(Include.NON_EMPTY) Set<String> codes,
            @JsonInclude(Include.NON_EMPTY) String note,
            @JsonInclude(Include.NON_EMPTY) Integer count,
            @JsonInclude(Include.NON_EMPTY) byte[] raw,
            @JsonInclude(Include.NON_EMPTY) double[] samples) {}

    @JsonInclude(Include.NON_DEFAULT)
    record NoDefaults(int count, double ratio, boolean flag, char letter, String note, Instant at) {}

    record Derived(long cents) {
        public boolean isFree() {
            return cents == 0;
        }
    }

    static Stream<Object> fieldsLeftOut() {
        return Stream.of(
                new Ignored(1, null, 0, '\0'),
                new IgnoredByName(1, null),
                new OnlyId(1, null),
                new Secret(1, null),
                new Open(1, new HashMap<>()),
                new Open(1, Map.of("gift", true)),
                new NoNulls(1, null, null, null),
                new NoEmpties(List.of(), Set.of(), null, null, new byte[0], new double[0]),
                new NoDefaults(0, 0, false, '\0', null, null),
                new Derived(0));
    }

    record Sku(@JsonValue String code) {}

    static final class Money {
        private final long cents;

        @JsonCreator
        Money(@JsonProperty("cents") long cents) {
            this.cents = cents;
        }

        public long getCents() {
            return cents;
        }
    }

    static final class Code {
        private final String text;

        Code(String text) {
            this.text = text;
        }

        @JsonValue
        String text() {
            return text;
        }
    }

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME)
    sealed interface Payment {}

    record Card(double fee, Set<Labelled> states, Map<Labelled, Integer> counts) implements Payment {}

    record Cash() implements Payment {}

    enum Voucher implements Payment {
        GIFT
    }

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, include = As.EXISTING_PROPERTY, property = "kind")
    @JsonSubTypes(@JsonSubTypes.Type(value = Parcel.class, name = "parcel"))
    interface Delivery {}

    record Parcel(double weight, Map<Labelled, Integer> counts, String kind) implements Delivery {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.DEDUCTION)
    sealed interface Contact {}

    record Mail(String address) implements Contact {}

    record Phone(long number) implements Contact {}

    interface Priced {}

    record Price(long cents) implements Priced {}

    record Wrappers(
            Sku sku,
            Money money,
            Code code,
            @JsonDeserialize(as = Price.class) Priced price) {}

    record Checkout(List<Payment> payments, Optional<Delivery> delivery, Contact contact) {}

    record TypeBeside(
            @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, include = As.EXTERNAL_PROPERTY, property = "kind")
            @JsonSubTypes(@JsonSubTypes.Type(value = Price.class, name = "price"))
            Priced body,

            Optional<String> note) {}

    static Stream<Object> classes() {
        var counts = Map.of(Labelled.PAID, 1, Labelled.ON_HOLD, 2);
        return Stream.of(
                new Wrappers(new Sku("A-1"), new Money(5), new Code("x"), new Price(7)),
                new Checkout(
                        List.of(new Card(-0.0, Set.of(Labelled.PAID), counts), new Cash(), Voucher.GIFT),
                        Optional.of(new Parcel(-0.0, counts, "parcel")),
                        new Phone(5)),
                new Checkout(List.of(), Optional.empty(), new Mail("a")),
                new TypeBeside(new Price(1), Optional.empty()),
                new TypeBeside(null, Optional.empty()));
    }

    @ParameterizedTest
    @MethodSource({"formats", "fieldsLeftOut", "classes"})
    void isReadBack(Object value) {
        Json.assertReadBack(value);
    }
}
