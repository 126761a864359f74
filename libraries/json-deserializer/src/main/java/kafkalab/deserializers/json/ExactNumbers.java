package kafkalab.deserializers.json;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.io.NumberInput;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.deser.std.StdScalarDeserializer;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.module.SimpleModule;

/** The number types that no Jackson setting keeps in range: it reads 1e999 as infinity, and the byte 200 as -56. */
final class ExactNumbers {
    /** JSON has no such numbers, so Jackson writes them as strings. */
    private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");

    private static final boolean FAST_PARSER = true;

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
        add(module, double[].class, ExactNumbers::toDoubles);
        add(module, float[].class, ExactNumbers::toFloats);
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

    /** Parses the digits themselves: by way of a long, -0 would lose its sign. */
    static double toDouble(JsonParser in) {
        if (!in.currentToken().isNumeric()) {
            return notFinite(in);
        }
        double value = NumberInput.parseDouble(
                in.getStringCharacters(), in.getStringOffset(), in.getStringLength(), FAST_PARSER);
        if (Double.isInfinite(value)) {
            throw outOfRange(in, value);
        }
        return value;
    }

    /** Not a narrowed double, which would be rounded twice. */
    private static float toFloat(JsonParser in) {
        if (!in.currentToken().isNumeric()) {
            return (float) notFinite(in);
        }
        float value = NumberInput.parseFloat(
                in.getStringCharacters(), in.getStringOffset(), in.getStringLength(), FAST_PARSER);
        if (Float.isInfinite(value)) {
            throw outOfRange(in, value);
        }
        return value;
    }

    static boolean isNotFinite(JsonParser in) {
        return in.hasToken(JsonToken.VALUE_STRING) && NOT_FINITE.contains(in.getString());
    }

    private static double notFinite(JsonParser in) {
        expect(in, isNotFinite(in), "a number");
        return Double.parseDouble(in.getString());
    }

    private static byte toByte(JsonParser in) {
        expect(in, in.hasToken(JsonToken.VALUE_NUMBER_INT), "a whole number");
        int value = in.getIntValue();
        if (value != (byte) value) {
            throw outOfRange(in, (byte) value);
        }
        return (byte) value;
    }

    private static double[] toDoubles(JsonParser in) {
        expect(in, in.isExpectedStartArrayToken(), "an array");
        double[] values = new double[16];
        int count = 0;
        while (in.nextToken() != JsonToken.END_ARRAY) {
            values = count < values.length ? values : Arrays.copyOf(values, 2 * count);
            values[count++] = toDouble(in);
        }
        return Arrays.copyOf(values, count);
    }

    private static float[] toFloats(JsonParser in) {
        expect(in, in.isExpectedStartArrayToken(), "an array");
        float[] values = new float[16];
        int count = 0;
        while (in.nextToken() != JsonToken.END_ARRAY) {
            values = count < values.length ? values : Arrays.copyOf(values, 2 * count);
            values[count++] = toFloat(in);
        }
        return Arrays.copyOf(values, count);
    }

    private static MismatchedInputException outOfRange(JsonParser in, Number value) {
        Class<?> type = value.getClass();
        return MismatchedInputException.from(
                in, type, in.getString() + " would become " + value + " as a " + type.getSimpleName());
    }

    private static void expect(JsonParser in, boolean found, String what) {
        if (!found) {
            throw MismatchedInputException.from(
                    in, Number.class, "Expected " + what + ", not " + JsonToken.valueDescFor(in.currentToken()));
        }
    }
}
