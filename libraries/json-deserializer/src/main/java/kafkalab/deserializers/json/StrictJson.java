package kafkalab.deserializers.json;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.lang.reflect.Type;
import java.util.Optional;
import org.apache.kafka.common.config.ConfigException;
import org.jspecify.annotations.Nullable;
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
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.exc.InvalidDefinitionException;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.AnnotatedMember;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.type.LogicalType;

/** A Jackson mapper that fails where the default one would guess. */
public final class StrictJson {
    public static final int MAX_DEPTH = 100;
    public static final int MAX_DIGITS = 1_000;

    private static final JsonMapper MAPPER = JsonMapper.builder(parsers())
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
            // Where the type does not say (Object, Map, JsonNode), a fraction keeps all its digits.
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            // A producer must be able to add a field before its consumers know of it.
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .annotationIntrospector(new FieldRules())
            .addModule(exactValues())
            .build();

    private StrictJson() {}

    /** Throws {@link ConfigException} for an unfit type, which would otherwise turn every record into a poison pill. */
    public static ObjectReader readerFor(Type type) {
        try {
            ObjectReader reader = MAPPER.readerFor(MAPPER.constructType(type));
            tryOut(reader);
            return reader;
        } catch (InvalidDefinitionException | IllegalArgumentException e) {
            throw new ConfigException("JsonDeserializer cannot read " + type.getTypeName() + ": " + Reasons.of(e));
        }
    }

    /** Jackson holds back its complaints about a type until the first read. */
    private static void tryOut(ObjectReader reader) {
        try {
            reader.readValue("{}");
        } catch (InvalidDefinitionException unfitType) {
            throw unfitType;
        } catch (JacksonException unfitSample) {
            // Most types need more than an empty object.
        }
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
        ExactNumbers.addTo(module);
        TextValue.addTo(module);
        return module;
    }

    private static final class FieldRules extends JacksonAnnotationIntrospector {
        @Override
        public Boolean hasRequiredMarker(MapperConfig<?> config, AnnotatedMember field) {
            return field.getRawType() != Optional.class;
        }

        @Override
        public JsonTypeInfo.@Nullable Value findPolymorphicTypeInfo(MapperConfig<?> config, Annotated annotated) {
            JsonTypeInfo.Value info = super.findPolymorphicTypeInfo(config, annotated);
            JsonTypeInfo.Id id = info == null ? null : info.getIdType();
            if (id == JsonTypeInfo.Id.CLASS || id == JsonTypeInfo.Id.MINIMAL_CLASS) {
                throw new IllegalArgumentException("@JsonTypeInfo on " + annotated.getName()
                        + " lets a record name a class. Use Id.NAME with @JsonSubTypes");
            }
            return info;
        }
    }
}
