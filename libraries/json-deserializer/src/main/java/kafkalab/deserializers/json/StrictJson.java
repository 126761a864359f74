package kafkalab.deserializers.json;

import java.lang.reflect.Type;
import org.apache.kafka.common.config.ConfigException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.cfg.CoercionAction;
import tools.jackson.databind.cfg.CoercionInputShape;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.type.LogicalType;

/** A Jackson mapper that fails where the default one would guess. */
public final class StrictJson {
    public static final int MAX_DEPTH = 100;
    public static final int MAX_DIGITS = 1_000;

    private StrictJson() {}

    /** Throws {@link ConfigException} for an unfit type, which would otherwise turn its records into poison pills. */
    public static ObjectReader readerFor(Type type) {
        // A mapper of its own: one that remembered a type would not look at it, or at its subtypes, again.
        Subtypes subtypes = new Subtypes();
        JsonMapper mapper = mapper(subtypes);
        try {
            ObjectReader reader = checked(mapper, type);
            for (int i = 0; i < subtypes.seen().size(); i++) {
                checked(mapper, subtypes.seen().get(i));
            }
            return reader;
        } catch (JacksonException | IllegalArgumentException e) {
            throw new ConfigException("JsonDeserializer cannot read " + type.getTypeName() + ": " + Reasons.of(e));
        }
    }

    /** Jackson builds a type's readers, and so applies the rules, at the first read. A null runs no user's code. */
    private static ObjectReader checked(JsonMapper mapper, Type type) {
        ObjectReader reader = mapper.readerFor(mapper.constructType(type));
        try {
            reader.readValue("null");
        } catch (MismatchedInputException primitive) {
            // The type is fit, and only cannot be null.
        }
        return reader;
    }

    private static JsonMapper mapper(Subtypes subtypes) {
        return JsonMapper.builder(parsers())
                // "5" and true are not numbers, 1.9 is not 1, null is not 0, and 1 is not an enum's second constant.
                .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
                .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
                .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                .enable(EnumFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
                .withCoercionConfig(
                        LogicalType.Textual,
                        text -> text.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail)
                                .setCoercion(CoercionInputShape.Float, CoercionAction.Fail)
                                .setCoercion(CoercionInputShape.Boolean, CoercionAction.Fail))
                .withCoercionConfigDefaults(any -> any.setCoercion(CoercionInputShape.EmptyString, CoercionAction.Fail))
                // EnumValue has looked for the constant's toString() before Jackson is asked.
                .disable(EnumFeature.READ_ENUMS_USING_TO_STRING)
                .enable(EnumFeature.READ_UNKNOWN_ENUM_VALUES_USING_DEFAULT_VALUE)
                // Where the type does not say (Object, Map, JsonNode), a fraction keeps all its digits.
                .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                // A producer must be able to add a field before its consumers know of it.
                .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .annotationIntrospector(subtypes)
                .addModule(exactValues())
                .addModule(new SimpleModule("whole classes").setDeserializerModifier(new ClassRules()))
                .build();
    }

    private static JsonFactory parsers() {
        return JsonFactory.builder()
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(MAX_DEPTH)
                        .maxNumberLength(MAX_DIGITS)
                        .build())
                .build();
    }

    private static SimpleModule exactValues() {
        SimpleModule module = new SimpleModule("exact values").setDeserializerModifier(new TypeRules());
        module.setDeserializers(new ValueReaders());
        ExactNumbers.addTo(module);
        TextValue.addTo(module);
        return module;
    }
}
