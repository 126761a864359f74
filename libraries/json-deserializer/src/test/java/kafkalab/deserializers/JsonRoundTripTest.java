package kafkalab.deserializers;

import static com.fasterxml.jackson.annotation.JsonFormat.Shape.ARRAY;
import static com.fasterxml.jackson.annotation.JsonFormat.Shape.NUMBER;
import static com.fasterxml.jackson.annotation.JsonFormat.Shape.STRING;
import static org.assertj.core.api.Assertions.assertThat;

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
import com.fasterxml.jackson.annotation.JsonTypeInfo.Id;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Currency;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.EnumNamingStrategies;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.annotation.EnumNaming;
import tools.jackson.databind.annotation.JsonDeserialize;
import tools.jackson.databind.annotation.JsonNaming;
import tools.jackson.databind.annotation.JsonSerialize;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.ser.std.ToStringSerializer;

/** What Jackson's default mapper writes for an accepted type is read back as the same value. */
class JsonRoundTripTest {
    private static final long PAST_2_POW_53 = 9007199254740993L;

    record Whole(byte tiny, short small, int usual, long large, BigInteger huge, char letter, boolean flag) {}

    record Fractions(double wide, float narrow, Double boxed, BigDecimal exact) {}

    record NumberArrays(double[] wide, float[] narrow, long[] whole, byte[] raw, Byte[] boxed, char[] letters) {}

    record Moments(Instant at, OffsetDateTime offset, ZonedDateTime zoned) {}

    record Calendar(LocalDate day, LocalDateTime local, LocalTime time, OffsetTime offset, YearMonth month) {}

    record Spans(Duration duration, Period period, ZoneId zone, DayOfWeek day, ChronoUnit unit) {}

    record Season(Month first, Set<Month> all, Map<Month, Integer> days) {}

    record Names(UUID id, URI link, Currency currency) {}

    record Optionals(OptionalInt count, OptionalLong total, OptionalDouble mean, Optional<JsonNode> extra) {}

    record Containers(List<List<Integer>> rows, SortedSet<String> tags, Map<UUID, Optional<Long>> byId) {}

    record Tree(String name, List<Tree> children) {}

    record Nothing() {}

    static Stream<Object> values() {
        OffsetDateTime noon = OffsetDateTime.parse("2030-01-31T12:00:00.5+05:30");
        return Stream.of(
                new Whole((byte) -1, (short) -2, 3, PAST_2_POW_53, BigInteger.TEN.pow(30), '"', true),
                new Fractions(0.1 + 0.2, 19.99f, -0.0, new BigDecimal("1.50E+7")),
                new Fractions(Double.NaN, Float.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, null),
                new NumberArrays(
                        new double[] {Double.MIN_VALUE, Double.NaN},
                        new float[] {Float.MAX_VALUE},
                        new long[] {Long.MIN_VALUE},
                        new byte[] {-1, 0},
                        new Byte[] {-1, null},
                        new char[] {'a', 'é'}),
                new NumberArrays(new double[0], new float[0], new long[0], new byte[0], new Byte[0], new char[0]),
                new Moments(noon.toInstant(), noon, noon.toZonedDateTime()),
                new Moments(Instant.MAX, OffsetDateTime.MAX, null),
                new Moments(Instant.MIN, OffsetDateTime.MIN, null),
                new Calendar(
                        LocalDate.MAX, LocalDateTime.MIN, LocalTime.NOON, noon.toOffsetTime(), YearMonth.of(2030, 1)),
                new Spans(Duration.ofMillis(-1), Period.ZERO, ZoneId.of("+01:00"), DayOfWeek.MONDAY, ChronoUnit.DAYS),
                new Season(Month.JANUARY, Set.of(Month.DECEMBER), Map.of(Month.MAY, 31)),
                new Names(new UUID(-1, 1), URI.create(""), Currency.getInstance("EUR")),
                new Optionals(OptionalInt.empty(), OptionalLong.empty(), OptionalDouble.empty(), Optional.empty()),
                new Optionals(
                        OptionalInt.of(0),
                        OptionalLong.of(PAST_2_POW_53),
                        OptionalDouble.of(Double.NaN),
                        Optional.of(JsonMapper.shared().readTree("[1]"))),
                new Containers(
                        List.of(List.of(), List.of(1)),
                        new TreeSet<>(Set.of("", " ")),
                        Map.of(new UUID(0, 1), Optional.empty())),
                new Tree("root", List.of(new Tree("leaf", List.of()))),
                new Nothing());
    }

    enum Labelled {
        PAID,
        ON_HOLD {};

        @Override
        public String toString() {
            return this == PAID ? "Paid in full" : "";
        }
    }

    enum Renamed {
        @JsonProperty("B")
        A,
        @JsonProperty("c")
        B
    }

    enum Coded {
        OK,
        GONE;

        @JsonValue
        int code() {
            return this == OK ? 200 : 410;
        }
    }

    enum Parsed {
        YES;

        @JsonValue
        String letter() {
            return "y";
        }

        @JsonCreator
        static Parsed of(String letter) {
            return Map.of("y", YES).get(letter);
        }
    }

    @EnumNaming(EnumNamingStrategies.LowerCamelCaseStrategy.class)
    enum Camel {
        ON_HOLD
    }

    @JsonFormat(shape = NUMBER)
    enum Ranked {
        LOW,
        HIGH
    }

    record Constants(Labelled labelled, Renamed renamed, Coded coded, Parsed parsed, Camel camel, Ranked ranked) {}

    record Keyed(Map<Labelled, Integer> labelled, EnumMap<Coded, Integer> coded, EnumSet<Labelled> all) {}

    record Ordinal(@JsonFormat(shape = NUMBER) DayOfWeek day) {}

    static Stream<Object> enums() {
        return Stream.of(
                new Constants(Labelled.PAID, Renamed.A, Coded.GONE, Parsed.YES, Camel.ON_HOLD, Ranked.HIGH),
                new Constants(Labelled.ON_HOLD, Renamed.B, null, null, null, null),
                new Keyed(Map.of(Labelled.PAID, 1), new EnumMap<>(Map.of(Coded.OK, 2)), EnumSet.allOf(Labelled.class)),
                new Ordinal(DayOfWeek.TUESDAY));
    }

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

    @JsonTypeInfo(use = Id.NAME)
    sealed interface Payment {}

    record Card(double fee, Set<Labelled> states, Map<Labelled, Integer> counts) implements Payment {}

    record Cash() implements Payment {}

    enum Voucher implements Payment {
        GIFT
    }

    @JsonTypeInfo(use = Id.NAME, include = As.EXISTING_PROPERTY, property = "kind")
    @JsonSubTypes(@JsonSubTypes.Type(value = Parcel.class, name = "parcel"))
    interface Delivery {}

    record Parcel(double weight, Map<Labelled, Integer> counts, String kind) implements Delivery {}

    @JsonTypeInfo(use = Id.DEDUCTION)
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
            @JsonTypeInfo(use = Id.NAME, include = As.EXTERNAL_PROPERTY, property = "kind")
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
    @MethodSource({"values", "enums", "formats", "fieldsLeftOut", "classes"})
    void isReadBack(Object value) {
        String json = JsonMapper.shared().writeValueAsString(value);

        assertThat(Json.read(value.getClass(), json))
                .as(json)
                .usingRecursiveComparison()
                .withEqualsForType(Double::equals, Double.class)
                .withEqualsForType(Float::equals, Float.class)
                .isEqualTo(value);
    }
}
