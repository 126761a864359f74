package kafkalab.deserializers;

import static com.fasterxml.jackson.annotation.JsonFormat.Shape.NUMBER;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonProperty;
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
import tools.jackson.databind.annotation.EnumNaming;
import tools.jackson.databind.json.JsonMapper;

/** What Jackson's default mapper writes for an accepted type is read back as the same value. */
@SuppressWarnings("ArrayRecordComponent")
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

    @ParameterizedTest
    @MethodSource({"values", "enums"})
    void isReadBack(Object value) {
        Json.assertReadBack(value);
    }
}
