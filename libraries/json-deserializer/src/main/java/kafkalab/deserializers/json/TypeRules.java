package kafkalab.deserializers.json;

import com.fasterxml.jackson.annotation.JsonFormat.Shape;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedSet;
import java.util.UUID;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.KeyDeserializer;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.deser.ValueInstantiator;
import tools.jackson.databind.deser.jdk.EnumDeserializer;
import tools.jackson.databind.type.CollectionType;
import tools.jackson.databind.type.MapType;
import tools.jackson.databind.util.ClassUtil;

/**
 * Which of the JDK's types may be read, and by which reader. Only those known to be exact pass: Jackson would load the
 * class that a Class field names, look an InetAddress up in DNS, and read an unknown TimeZone as GMT.
 */
final class TypeRules extends ValueDeserializerModifier {
    private static final Set<Class<?>> SCALARS = Set.of(
            Boolean.class,
            Byte.class,
            Short.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            BigInteger.class,
            BigDecimal.class,
            Number.class);
    private static final Set<Class<?>> PARSED_KEYS = Set.of(Integer.class, Long.class, UUID.class, LocalDate.class);

    static boolean isJdkType(Class<?> type) {
        return type.getName().startsWith("java.") || type.getName().startsWith("javax.") || type == JavaType.class;
    }

    static IllegalArgumentException unsupported(Class<?> type) {
        return new IllegalArgumentException(
                type.getName() + " is not a supported field type. Use a String, a number or a java.time type");
    }

    @Override
    public ValueDeserializer<?> modifyDeserializer(
            DeserializationConfig config, BeanDescription.Supplier bean, ValueDeserializer<?> reader) {
        Class<?> type = bean.getBeanClass();
        if (SCALARS.contains(type.isPrimitive() ? ClassUtil.wrapperType(type) : type)) {
            return new ReshapedScalar(reader, Shape.ANY);
        }
        if (isJdkType(type) && !(reader instanceof TextValue) && type != String.class && type != Object.class) {
            throw unsupported(type);
        }
        return reader;
    }

    /** An enum with a {@code @JsonCreator} has another reader, and keeps it. */
    @Override
    public ValueDeserializer<?> modifyEnumDeserializer(
            DeserializationConfig config, JavaType type, BeanDescription.Supplier bean, ValueDeserializer<?> reader) {
        return reader instanceof EnumDeserializer || reader instanceof TextValue ? new EnumValue(reader) : reader;
    }

    @Override
    public KeyDeserializer modifyKeyDeserializer(DeserializationConfig config, JavaType type, KeyDeserializer reader) {
        if (type.isEnumType()) {
            return EnumValue.keys(type.getRawClass(), reader);
        }
        if (type.hasRawClass(String.class) || type.isJavaLangObject()) {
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
        checkCanBeCreated(type, reader);
        Class<?> element = type.getContentType().getRawClass();
        boolean sorted = type.isTypeOrSubTypeOf(SortedSet.class) || type.isTypeOrSubTypeOf(PriorityQueue.class);
        if (sorted && isJdkType(type.getRawClass()) && !Comparable.class.isAssignableFrom(element)) {
            throw new IllegalArgumentException(element.getSimpleName() + " is not Comparable, so it cannot be sorted");
        }
        // Two new constants both become the default, which is what the enum asked for.
        return type.isTypeOrSubTypeOf(Set.class) && !EnumValue.hasDefault(element) ? new NoRepeats(reader) : reader;
    }

    @Override
    public ValueDeserializer<?> modifyMapDeserializer(
            DeserializationConfig config, MapType type, BeanDescription.Supplier bean, ValueDeserializer<?> reader) {
        checkCanBeCreated(type, reader);
        return type.getKeyType().isEnumType() ? new NoRepeats(reader) : reader;
    }

    private static void checkCanBeCreated(JavaType container, ValueDeserializer<?> reader) {
        if (!isJdkType(container.getRawClass())
                && container.isConcrete()
                && reader instanceof ValueInstantiator.Gettable source) {
            ValueInstantiator creator = source.getValueInstantiator();
            if (!creator.canCreateUsingDefault()
                    && !creator.canCreateUsingDelegate()
                    && !creator.canCreateUsingArrayDelegate()
                    && !creator.canCreateFromObjectWith()) {
                throw new IllegalArgumentException(container.getRawClass().getSimpleName()
                        + " needs a constructor without arguments, or a @JsonCreator");
            }
        }
    }
}
