package kafkalab.deserializers.json;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonFormat.Shape;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.annotation.JacksonStdImpl;
import tools.jackson.databind.annotation.JsonSerialize;
import tools.jackson.databind.deser.std.DelegatingDeserializer;
import tools.jackson.databind.ser.std.ToStringSerializer;
import tools.jackson.databind.type.LogicalType;

/**
 * A number or boolean whose field says that it is written in another shape: in quotes, or a boolean as 1 or 0. What is
 * in the quotes has to pass the same checks as a bare value.
 */
@JacksonStdImpl // Or Jackson would take this for a custom reader of Number, and leave its fast path for Object fields.
final class ReshapedScalar extends DelegatingDeserializer {
    private final Shape shape;

    ReshapedScalar(ValueDeserializer<?> bare, Shape shape) {
        super(bare);
        this.shape = shape;
    }

    @Override
    protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> bare) {
        return new ReshapedScalar(bare, shape);
    }

    /** An ordinary field gets the bare reader, and so pays nothing. */
    @Override
    public ValueDeserializer<?> createContextual(DeserializationContext context, @Nullable BeanProperty field) {
        JsonFormat.Value format = findFormatOverrides(context, field, handledType());
        Shape written = usesToString(field) ? Shape.STRING : format.getShape();
        boolean reshaped = written == Shape.STRING || (written.isNumeric() && logicalType() == LogicalType.Boolean);
        return reshaped ? new ReshapedScalar(_delegatee, written) : _delegatee;
    }

    private static boolean usesToString(@Nullable BeanProperty field) {
        JsonSerialize writer = field == null ? null : field.getAnnotation(JsonSerialize.class);
        return writer != null
                && (writer.using() == ToStringSerializer.class || writer.contentUsing() == ToStringSerializer.class);
    }

    @Override
    public Object deserialize(JsonParser in, DeserializationContext context) {
        if (shape == Shape.STRING && in.hasToken(JsonToken.VALUE_STRING) && !ExactNumbers.isNotFinite(in)) {
            return unquoted(in.getString(), context);
        }
        if (shape.isNumeric() && in.hasToken(JsonToken.VALUE_NUMBER_INT) && (in.getIntValue() & ~1) == 0) {
            return in.getIntValue() == 1;
        }
        return super.deserialize(in, context);
    }

    private Object unquoted(String text, DeserializationContext context) {
        try (JsonParser inside = context.createParser(text)) {
            JsonToken token = inside.nextToken();
            if (token != null && (token.isNumeric() || token.isBoolean())) {
                Object value = super.deserialize(inside, context);
                if (inside.nextToken() == null) {
                    return value;
                }
            }
        }
        return context.reportInputMismatch(
                this,
                "Expected one %s in the quotes, not \"%.80s\"",
                handledType().getSimpleName(),
                text);
    }
}
