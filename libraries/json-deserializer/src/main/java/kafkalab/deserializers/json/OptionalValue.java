package kafkalab.deserializers.json;

import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.std.DelegatingDeserializer;

/**
 * The four optional types. Null and a missing field are empty, where Jackson would make an {@code Optional<JsonNode>}
 * present. A number inside is read like any other number, where Jackson has readers apart.
 */
final class OptionalValue extends DelegatingDeserializer {
    static final Set<Class<?>> TYPES =
            Set.of(Optional.class, OptionalInt.class, OptionalLong.class, OptionalDouble.class);

    private final JavaType type;

    OptionalValue(JavaType type, ValueDeserializer<?> reader) {
        super(reader);
        this.type = type;
    }

    @Override
    protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> reader) {
        return new OptionalValue(type, reader);
    }

    @Override
    public ValueDeserializer<?> createContextual(DeserializationContext context, @Nullable BeanProperty field) {
        return type.hasRawClass(Optional.class)
                ? super.createContextual(context, field)
                : newDelegatingInstance(context.findContextualValueDeserializer(type.getContentType(), field));
    }

    @Override
    public Object deserialize(JsonParser in, DeserializationContext context) {
        Object value = super.deserialize(in, context);
        if (value instanceof Integer number) {
            return OptionalInt.of(number);
        }
        if (value instanceof Long number) {
            return OptionalLong.of(number);
        }
        return value instanceof Double number ? OptionalDouble.of(number) : value;
    }

    @Override
    public Object getEmptyValue(DeserializationContext context) {
        if (type.hasRawClass(OptionalInt.class)) {
            return OptionalInt.empty();
        }
        if (type.hasRawClass(OptionalLong.class)) {
            return OptionalLong.empty();
        }
        return type.hasRawClass(OptionalDouble.class) ? OptionalDouble.empty() : Optional.empty();
    }

    @Override
    public Object getNullValue(DeserializationContext context) {
        return getEmptyValue(context);
    }

    @Override
    public Object getAbsentValue(DeserializationContext context) {
        return getEmptyValue(context);
    }
}
