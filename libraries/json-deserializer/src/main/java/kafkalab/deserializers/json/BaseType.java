package kafkalab.deserializers.json;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.std.DelegatingDeserializer;
import tools.jackson.databind.introspect.AnnotatedMember;
import tools.jackson.databind.jsontype.TypeDeserializer;
import tools.jackson.databind.jsontype.impl.TypeNameIdResolver;

/**
 * A type that cannot be created itself. It is fit only where a record names one of its subtypes, and that may be
 * declared on the field, so it is judged for each field that has it.
 */
final class BaseType extends DelegatingDeserializer {
    private final JavaType type;
    private final String whyUnfit;

    BaseType(JavaType type, ValueDeserializer<?> reader, String whyUnfit) {
        super(reader);
        this.type = type;
        this.whyUnfit = whyUnfit;
    }

    @Override
    protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> reader) {
        return new BaseType(type, reader, whyUnfit);
    }

    @Override
    public ValueDeserializer<?> createContextual(DeserializationContext context, @Nullable BeanProperty field) {
        if (!hasSubtypes(context, field == null ? null : field.getMember())) {
            throw new IllegalArgumentException(whyUnfit);
        }
        return context.handleSecondaryContextualization(_delegatee, field, type);
    }

    private boolean hasSubtypes(DeserializationContext context, @Nullable AnnotatedMember field) {
        TypeDeserializer chooser =
                field == null ? context.findTypeDeserializer(type) : context.findPropertyTypeDeserializer(type, field);
        if (chooser == null) {
            return false;
        }
        boolean usersOwn = chooser.getTypeIdResolver() != null
                && chooser.getTypeIdResolver().getClass().getPackage() != TypeNameIdResolver.class.getPackage();
        return usersOwn
                || chooser.hasDefaultImpl()
                || context
                        .getConfig()
                        .getSubtypeResolver()
                        .collectAndResolveSubtypesByTypeId(context.getConfig(), field, type)
                        .stream()
                        .anyMatch(named ->
                                !type.hasRawClass(named.getType()) && type.isTypeOrSuperTypeOf(named.getType()));
    }
}
