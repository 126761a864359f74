package kafkalab.deserializers.json;

import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.deser.std.StdScalarDeserializer;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.module.SimpleModule;

/** The number types that no Jackson setting makes exact: it reads 1e999 as infinity, and the byte 200 as -56. */
final class ExactNumbers {
    /** A double holds any decimal of 15 digits, and a float any of 6. */
    private static final int DOUBLE_DIGITS = 15;

    private static final int FLOAT_DIGITS = 6;

    private ExactNumbers() {}

    static void addTo(SimpleModule module) {
        for (Class<Double> type : List.of(double.class, Double.class)) {
            add(module, type, ExactNumbers::toDouble);
        }
        for (Class<Float> type : List.of(float.class, Float.class)) {
            add(module, type, ExactNumbers::toFloat);
        }
        for (Class<Byte> type : List.of(byte.class, Byte.class)) {
            add(module, type, ExactNumbers::toByte);
        }
        add(module, double[].class, in -> toArray(in, double[].class, ExactNumbers::toDouble));
        add(module, float[].class, in -> toArray(in, float[].class, ExactNumbers::toFloat));
    }

    private static <T> void add(SimpleModule module, Class<T> type, Function<JsonParser, T> read) {
        module.addDeserializer(type, new StdScalarDeserializer<T>(type) {
            @Override
            public T deserialize(JsonParser in, DeserializationContext context) {
                return read.apply(in);
            }

            @Override
            public Object getNullValue(DeserializationContext context) {
                return type.isPrimitive()
                        ? context.reportInputMismatch(type, "Cannot map `null` into type `%s`", type)
                        : super.getNullValue(context);
            }
        });
    }

    private static Double toDouble(JsonParser in) {
        String written = number(in);
        double value = Double.parseDouble(written);
        return checked(in, value, isShort(written, DOUBLE_DIGITS) || holds(value, written));
    }

    private static Float toFloat(JsonParser in) {
        String written = number(in);
        float value = Float.parseFloat(written);
        return checked(in, value, isShort(written, FLOAT_DIGITS) || holds(value, written));
    }

    private static Byte toByte(JsonParser in) {
        expect(in, in.hasToken(JsonToken.VALUE_NUMBER_INT), "a whole number");
        int value = in.getIntValue();
        return checked(in, (byte) value, value == (byte) value);
    }

    private static <A> A toArray(JsonParser in, Class<A> type, Function<JsonParser, Number> read) {
        expect(in, in.isExpectedStartArrayToken(), "an array");
        List<Number> values = new ArrayList<>();
        while (in.nextToken() != JsonToken.END_ARRAY) {
            values.add(read.apply(in));
        }
        A array = type.cast(Array.newInstance(type.getComponentType(), values.size()));
        for (int i = 0; i < values.size(); i++) {
            Array.set(array, i, values.get(i));
        }
        return array;
    }

    private static String number(JsonParser in) {
        expect(in, in.currentToken().isNumeric(), "a number");
        return in.getString();
    }

    private static boolean isShort(String written, int digits) {
        return written.length() <= digits && written.indexOf('e') < 0 && written.indexOf('E') < 0;
    }

    /** Whether the value is right in every digit that was written. No double is exactly 0.1, but one is that close. */
    private static boolean holds(Number value, String written) {
        double binary = value.doubleValue();
        BigDecimal decimal = new BigDecimal(written);
        if (binary == 0 || Double.isInfinite(binary)) {
            return decimal.signum() == 0;
        }
        BigDecimal error = new BigDecimal(binary).subtract(decimal).abs();
        // Java 17 prints some values with a last digit that is off, and its output has to be readable too.
        return error.compareTo(lastPlace(decimal)) < 0 || decimal.compareTo(new BigDecimal(value.toString())) == 0;
    }

    /** Zeros after the point only pad, but those of a whole number count. */
    private static BigDecimal lastPlace(BigDecimal decimal) {
        return decimal.stripTrailingZeros().ulp().min(decimal.ulp().max(BigDecimal.ONE));
    }

    private static <N extends Number> N checked(JsonParser in, N value, boolean exact) {
        if (!exact) {
            Class<?> type = value.getClass();
            throw MismatchedInputException.from(
                    in, type, in.getString() + " would become " + value + " as a " + type.getSimpleName());
        }
        return value;
    }

    private static void expect(JsonParser in, boolean found, String what) {
        if (!found) {
            throw MismatchedInputException.from(
                    in, Number.class, "Expected " + what + ", not " + JsonToken.valueDescFor(in.currentToken()));
        }
    }
}
