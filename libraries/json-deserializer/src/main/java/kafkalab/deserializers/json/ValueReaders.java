package kafkalab.deserializers.json;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ext.jdk8.Jdk8OptionalDeserializer;
import tools.jackson.databind.jsontype.TypeDeserializer;
import tools.jackson.databind.module.SimpleDeserializers;
import tools.jackson.databind.type.ReferenceType;
import tools.jackson.databind.util.BeanUtil;

/** Catches the two kinds of type that Jackson does not show to {@link TypeRules}. */
final class ValueReaders extends SimpleDeserializers {
    @Override
    public @Nullable ValueDeserializer<?> findReferenceDeserializer(
            ReferenceType type,
            DeserializationConfig config,
            BeanDescription.Supplier bean,
            @Nullable TypeDeserializer subtypes,
            @Nullable ValueDeserializer<?> content) {
        return OptionalValue.TYPES.contains(type.getRawClass())
                ? new OptionalValue(type, new Jdk8OptionalDeserializer(type, null, subtypes, content))
                : null;
    }

    /** For a type that needs a module, as Joda-Time's do, Jackson has a reader that fails every record. */
    @Override
    public @Nullable ValueDeserializer<?> findBeanDeserializer(
            JavaType type, DeserializationConfig config, BeanDescription.Supplier bean) {
        if (!TypeRules.isJdkType(type.getRawClass()) && BeanUtil.checkUnsupportedType(config, type) != null) {
            throw TypeRules.unsupported(type.getRawClass());
        }
        return super.findBeanDeserializer(type, config, bean);
    }
}
