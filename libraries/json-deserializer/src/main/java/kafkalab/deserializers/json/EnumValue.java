package kafkalab.deserializers.json;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.KeyDeserializer;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.deser.std.DelegatingDeserializer;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;
import tools.jackson.databind.json.JsonMapper;

/**
 * Reads a constant as Jackson 3 writes it, which is by its {@code toString()} unless an annotation says otherwise. Any
 * other text goes to Jackson's reader, which knows names, aliases and the default. Most other producers write names.
 */
final class EnumValue extends DelegatingDeserializer {
    /** The default mapper, less the subtype's name that it puts around the constants of a polymorphic interface. */
    private static final JsonMapper WRITER = JsonMapper.builder()
            .annotationIntrospector(new JacksonAnnotationIntrospector() {
                @Override
                public JsonTypeInfo.@Nullable Value findPolymorphicTypeInfo(MapperConfig<?> config, Annotated type) {
                    return null;
                }
            })
            .build();

    private final Map<String, Object> quoted = new HashMap<>();
    private final Map<String, Object> bare = new HashMap<>();

    EnumValue(ValueDeserializer<?> byName) {
        this(byName, WRITER);
    }

    private EnumValue(ValueDeserializer<?> byName, JsonMapper writer) {
        super(byName);
        for (Object constant : handledType().getEnumConstants()) {
            JsonNode written = writer.valueToTree(constant);
            if (written.isContainer()) {
                throw new IllegalArgumentException(
                        handledType().getSimpleName() + " is written as an object or an array. Give it a @JsonCreator");
            }
            if (!written.isNull()) {
                add(written.isString() ? quoted : bare, written.asString(), constant);
            }
        }
    }

    private static void add(Map<String, Object> constants, String written, Object constant) {
        Enum<?> own = (Enum<?>) constant;
        Object other = constants.put(written, constant);
        if (other == null && written.equals(constant.toString())) {
            other = Arrays.stream(own.getDeclaringClass().getEnumConstants())
                    .filter(named -> named != own && named.name().equals(written))
                    .findFirst()
                    .orElse(null);
        }
        if (other instanceof Enum<?> rival) {
            throw new IllegalArgumentException("In %s, \"%s\" could be %s or %s. Tell them apart with @JsonProperty"
                    .formatted(own.getDeclaringClass().getSimpleName(), written, rival.name(), own.name()));
        }
    }

    /** The same for the keys of a map, which are always strings. */
    static KeyDeserializer keys(Class<?> type, KeyDeserializer byName) {
        Map<String, Object> constants = new HashMap<>();
        for (Object constant : type.getEnumConstants()) {
            JsonNode entry = WRITER.valueToTree(Map.of(constant, 0));
            add(constants, entry.propertyNames().iterator().next(), constant);
        }
        return new KeyDeserializer() {
            @Override
            public Object deserializeKey(String written, DeserializationContext context) {
                Object constant = constants.get(written);
                return constant != null ? constant : byName.deserializeKey(written, context);
            }
        };
    }

    static boolean hasDefault(Class<?> type) {
        return type.isEnum()
                && Arrays.stream(type.getFields())
                        .anyMatch(constant -> constant.isAnnotationPresent(JsonEnumDefaultValue.class));
    }

    @Override
    protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> byName) {
        return new EnumValue(byName);
    }

    @Override
    public ValueDeserializer<?> createContextual(DeserializationContext context, @Nullable BeanProperty field) {
        EnumValue usual = (EnumValue) super.createContextual(context, field);
        JsonFormat.Value format = findFormatOverrides(context, field, handledType());
        if (!format.hasShape()) {
            return usual;
        }
        JsonMapper writer = WRITER.rebuild()
                .withConfigOverride(handledType(), override -> override.setFormat(format))
                .build();
        return new EnumValue(usual._delegatee, writer);
    }

    @Override
    public @Nullable Object deserialize(JsonParser in, DeserializationContext context) {
        if (in.hasToken(JsonToken.VALUE_STRING)) {
            Object constant = quoted.get(in.getString());
            return constant != null ? constant : super.deserialize(in, context);
        }
        if (bare.isEmpty() || !in.currentToken().isScalarValue()) {
            return super.deserialize(in, context);
        }
        // To Jackson, an enum's empty value is its @JsonEnumDefaultValue.
        Object constant = bare.getOrDefault(in.getString(), getEmptyValue(context));
        return constant != null
                ? constant
                : context.reportInputMismatch(this, "Expected one of %s, not %s", bare.keySet(), in.getString());
    }
}
