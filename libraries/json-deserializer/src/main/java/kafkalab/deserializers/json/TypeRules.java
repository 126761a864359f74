package kafkalab.deserializers.json;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.Collection;
import java.util.Set;
import java.util.UUID;
import tools.jackson.core.JsonParser;
import tools.jackson.core.TokenStreamContext;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.KeyDeserializer;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.BeanDeserializerBuilder;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.deser.std.DelegatingDeserializer;
import tools.jackson.databind.type.CollectionType;

/**
 * Which types may be read. Of the JDK's types only those known to be exact pass: Jackson would load the class that a
 * Class field names, look an InetAddress up in DNS, and read an unknown TimeZone as GMT.
 */
final class TypeRules extends ValueDeserializerModifier {
    private static final Set<Class<?>> EXACT = Set.of(
            String.class,
            Boolean.class,
            Short.class,
            Integer.class,
            Long.class,
            BigInteger.class,
            BigDecimal.class,
            Number.class,
            Object.class);
    private static final Set<Class<?>> PARSED_KEYS = Set.of(Integer.class, Long.class, UUID.class, LocalDate.class);

    @Override
    public ValueDeserializer<?> modifyDeserializer(
            DeserializationConfig config, BeanDescription.Supplier bean, ValueDeserializer<?> reader) {
        Class<?> type = bean.getBeanClass();
        boolean ours = reader.getClass().getPackageName().equals(TypeRules.class.getPackageName());
        if (isLibraryType(type) && !ours && !EXACT.contains(type)) {
            throw new IllegalArgumentException(
                    type.getName() + " is not a supported field type. Use a String, a number or a java.time type");
        }
        return reader;
    }

    private static boolean isLibraryType(Class<?> type) {
        return type.getName().startsWith("java.") || type.getName().startsWith("javax.") || type == JavaType.class;
    }

    @Override
    public BeanDeserializerBuilder updateBuilder(
            DeserializationConfig config, BeanDescription.Supplier bean, BeanDeserializerBuilder builder) {
        builder.getProperties().forEachRemaining(field -> {
            if (!field.isCreatorProperty()) {
                throw new IllegalArgumentException("The field " + field.getName() + " of "
                        + bean.getBeanClass().getSimpleName() + " is not set by a constructor, so its absence would go"
                        + " unnoticed. Use a record, or a constructor with @JsonCreator");
            }
        });
        return builder;
    }

    @Override
    public KeyDeserializer modifyKeyDeserializer(DeserializationConfig config, JavaType type, KeyDeserializer reader) {
        if (type.isEnumType() || type.hasRawClass(String.class) || type.isJavaLangObject()) {
            return reader;
        }
        if (!PARSED_KEYS.contains(type.getRawClass())) {
            throw new IllegalArgumentException(type.getRawClass().getName() + " is not a supported map key");
        }
        return new KeyDeserializer() {
            // With two spellings of one key, such as "1" and "01", one entry would replace the other.
            @Override
            public Object deserializeKey(String written, DeserializationContext context) {
                Object key = reader.deserializeKey(written, context);
                return key.toString().equals(written)
                        ? key
                        : context.reportInputMismatch(type, "The key \"%s\" would become %s", written, key);
            }
        };
    }

    @Override
    public ValueDeserializer<?> modifyCollectionDeserializer(
            DeserializationConfig config,
            CollectionType type,
            BeanDescription.Supplier bean,
            ValueDeserializer<?> reader) {
        return type.isTypeOrSubTypeOf(Set.class) ? new WholeSet(reader) : reader;
    }

    /** Refuses an array that would lose elements as a set. */
    private static final class WholeSet extends DelegatingDeserializer {
        WholeSet(ValueDeserializer<?> reader) {
            super(reader);
        }

        @Override
        protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> reader) {
            return new WholeSet(reader);
        }

        @Override
        public Object deserialize(JsonParser in, DeserializationContext context) {
            TokenStreamContext array = in.streamReadContext();
            Collection<?> set = (Collection<?>) super.deserialize(in, context);
            return set.size() == array.getEntryCount()
                    ? set
                    : context.reportInputMismatch(this, "The array repeats an element, which a Set would drop");
        }
    }
}
