package kafkalab.deserializers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.common.errors.SerializationException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.type.TypeFactory;

/** One field of each kind: its value is the one that was written, or the record fails and the error names the field. */
class JsonValuesTest {
    enum Colour {
        RED,
        GREEN
    }

    record Box<T>(T value) {}

    record Primitives(int count, double ratio, boolean flag, char letter) {}

    private static JavaType type(Class<?> type, Class<?>... parameters) {
        TypeFactory types = JsonMapper.shared().getTypeFactory();
        return parameters.length == 0 ? types.constructType(type) : types.constructParametricType(type, parameters);
    }

    private static Object read(JavaType type, String json) {
        JavaType box = JsonMapper.shared().getTypeFactory().constructParametricType(Box.class, type);
        var deserializer = new JsonDeserializer<>(new TypeReference<Box<?>>() {
            @Override
            public Type getType() {
                return box;
            }
        });
        return deserializer
                .deserialize("boxes", ("{\"value\":" + json.replace('\'', '"') + "}").getBytes(UTF_8))
                .value();
    }

    static Stream<Arguments> exact() {
        Instant moment = Instant.parse("2030-01-31T09:30:00Z");
        return Stream.of(
                arguments(type(Long.class), "9007199254740993", 9007199254740993L),
                arguments(type(Byte.class), "-128", (byte) -128),
                arguments(type(Double.class), "0.1", 0.1),
                arguments(type(Double.class), "0.10000000000000001", 0.1),
                arguments(type(Double.class), "3", 3.0),
                arguments(type(Double.class), "-0.0", -0.0),
                arguments(type(Double.class), "-0", -0.0),
                arguments(type(Double.class), "1234567890123456800", (double) 1234567890123456768L),
                arguments(type(Double.class), "0.12345678901234567890", 0.12345678901234568),
                arguments(type(Double.class), "1e-999999999", 0.0),
                arguments(type(Float.class), "0.30000000000000004", 0.3f),
                arguments(type(Float.class), "1.00000017881393432617187499", 1.0000001f),
                arguments(type(Month.class), "1", Month.JANUARY),
                arguments(type(Float.class), "19.99", 19.99f),
                arguments(type(Float.class), "19.990000", 19.99f),
                arguments(type(double[].class), "[1,2.5]", new double[] {1, 2.5}),
                arguments(type(BigDecimal.class), "0.12345678901234567890", new BigDecimal("0.12345678901234567890")),
                arguments(type(Object.class), "1.10000000000000000001", new BigDecimal("1.10000000000000000001")),
                arguments(type(Number.class), "1.10000000000000000001", new BigDecimal("1.10000000000000000001")),
                arguments(type(String.class), "' Zoë 订单 '", " Zoë 订单 "),
                arguments(type(String.class), "null", null),
                arguments(type(Character.class), "' '", ' '),
                arguments(type(Colour.class), "'GREEN'", Colour.GREEN),
                arguments(type(Instant.class), "'2030-01-31T09:30:00Z'", moment),
                arguments(type(Instant.class), "'2030-01-31T18:30:00+09:00'", moment),
                arguments(
                        type(OffsetDateTime.class),
                        "'2030-01-31T18:30:00+09:00'",
                        moment.atOffset(ZoneOffset.ofHours(9))),
                arguments(type(Instant.class), "'2030-01-31 09:30:00Z'", moment),
                arguments(type(Instant.class), "'2030-01-31T04:00:00.000-0530'", moment),
                arguments(type(LocalDate.class), "'2030-01-31'", LocalDate.of(2030, 1, 31)),
                arguments(type(UUID.class), "'00000000-0000-0001-0000-00000000000A'", new UUID(1, 10)),
                arguments(type(byte[].class), "'yv4='", new byte[] {(byte) 0xca, (byte) 0xfe}),
                arguments(type(Optional.class, String.class), "null", Optional.empty()),
                arguments(type(Set.class, Integer.class), "[1,2]", Set.of(1, 2)),
                arguments(type(Set.class, Integer.class), "[]", Set.of()),
                arguments(type(Map.class, Long.class, Colour.class), "{'1':'RED'}", Map.of(1L, Colour.RED)),
                arguments(type(Map.class, Colour.class, Long.class), "{'RED':1}", Map.of(Colour.RED, 1L)));
    }

    @ParameterizedTest(name = "{1} as {0}")
    @MethodSource
    void exact(JavaType type, String json, Object expected) {
        assertThat(read(type, json)).isEqualTo(expected);
    }

    static Stream<Arguments> refused() {
        return Stream.of(
                        each(
                                type(Integer.class),
                                "1.9",
                                "1.0",
                                "1e2",
                                "2147483648",
                                "'5'",
                                "''",
                                "' '",
                                "'null'",
                                "true",
                                "[1]",
                                "{}"),
                        each(type(Long.class), "9223372036854775808", "12.99", "'5'"),
                        each(type(Short.class), "32768", "1.5"),
                        each(type(Byte.class), "200", "-129", "1.5", "'1'"),
                        each(type(BigInteger.class), "1.5", "1e999999999", "'5'"),
                        each(type(BigDecimal.class), "'1.5'", "''", "true", "1e99999999999"),
                        each(type(Number.class), "'1'", "'NaN'", "'Infinity'", "'null'"),
                        each(type(Double.class), "1e999", "-1e999", "1" + "0".repeat(400), "'nan'", "'1.5'"),
                        each(type(Float.class), "1e39", "'1'"),
                        each(type(OptionalInt.class), "1.5", "'5'", "2147483648", "''"),
                        each(type(OptionalLong.class), "1.5", "'5'"),
                        each(type(OptionalDouble.class), "1e999", "'5'"),
                        each(type(Month.class), "0", "13", "'1'", "1.0"),
                        each(type(Boolean.class), "1", "0", "'true'", "''"),
                        each(type(String.class), "5", "1.50", "true", "['a']", "{}"),
                        each(type(Character.class), "65", "'ab'", "''"),
                        each(type(Colour.class), "1", "'1'", "'red'", "'BLUE'", "''", "true"),
                        each(
                                type(Instant.class),
                                "'2030-01-31T09:30:00'",
                                "'2030-01-31 09:30:00'",
                                "1900000000",
                                "'1900000000000'",
                                "''",
                                "'2030-01-31T09:30:00.1234567891Z'"),
                        each(type(LocalDate.class), "'2030-02-30'", "'2030-01-31T23:30:00Z'", "'01/02/2030'", "20000"),
                        each(type(LocalDateTime.class), "'2030-01-31T09:30:00Z'"),
                        each(type(UUID.class), "'1-2-3-4-5'"),
                        each(type(int[].class), "[null]", "[1.5]", "['1']", "[2147483648]", "1"),
                        each(type(short[].class), "[32768]", "[null]"),
                        each(type(boolean[].class), "[1]", "[null]"),
                        each(type(char[].class), "['ab']", "[null]", "[65]"),
                        each(type(byte[].class), "[200]", "'*'"),
                        each(type(float[].class), "[1e39]", "[null]"),
                        each(type(String[].class), "[1]", "['a'}"),
                        each(type(List.class, String.class), "[1]", "'a'", "''"),
                        each(type(Optional.class, Integer.class), "1.5", "''"),
                        each(type(Set.class, String.class), "['a','a']"),
                        each(type(EnumSet.class, Colour.class), "['RED','RED']"),
                        each(type(Map.class, Integer.class, Integer.class), "{'1':1,'01':2}"),
                        each(type(Map.class, Colour.class, Integer.class), "{'0':1}", "{'RED':1,' RED':2}"),
                        each(type(Map.class, String.class, Integer.class), "{'a':1,'a':2}"),
                        each(
                                type(Primitives.class),
                                "{'count':null,'ratio':1,'flag':true,'letter':'a'}",
                                "{'count':1,'ratio':null,'flag':true,'letter':'a'}",
                                "{'count':1,'ratio':1,'flag':null,'letter':'a'}",
                                "{'count':1,'ratio':1,'flag':true,'letter':null}",
                                "{'count':1,'ratio':1,'letter':'a'}"))
                .flatMap(Function.identity());
    }

    private static Stream<Arguments> each(JavaType type, String... inputs) {
        return Stream.of(inputs).map(json -> arguments(type, json));
    }

    @ParameterizedTest(name = "{1} as {0}")
    @MethodSource
    void refused(JavaType type, String json) {
        assertThatThrownBy(() -> read(type, json), "%s as %s", json, type)
                .isInstanceOf(SerializationException.class)
                .message()
                .containsAnyOf("(at $.value", "Duplicate")
                .doesNotContain("\n", "Feature", "CoercionConfig", "Source");
    }
}
