package kafkalab.deserializers.json;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnore;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.AbstractDeserializer;
import tools.jackson.databind.deser.BeanDeserializerBuilder;
import tools.jackson.databind.deser.CreatorProperty;
import tools.jackson.databind.deser.SettableBeanProperty;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.deser.ValueInstantiator;
import tools.jackson.databind.deser.bean.BeanDeserializerBase;
import tools.jackson.databind.introspect.AnnotatedClass;
import tools.jackson.databind.introspect.BeanPropertyDefinition;

/**
 * Which of the user's classes may be read: those that a constructor fills whole. Left alone, Jackson skips the fields
 * that it cannot see, and says that it cannot create a class only when a record holds one.
 */
final class ClassRules extends ValueDeserializerModifier {
    private static final String USE_A_RECORD = "Use a record, or a constructor with @JsonCreator";

    @Override
    public BeanDeserializerBuilder updateBuilder(
            DeserializationConfig config, BeanDescription.Supplier supplier, BeanDeserializerBuilder builder) {
        BeanDescription bean = supplier.get();
        ValueInstantiator creator = builder.getValueInstantiator();
        if (TypeRules.isJdkType(bean.getBeanClass()) || !readsAnObject(bean, creator)) {
            return builder;
        }
        if (builder.getObjectIdReader() != null) {
            throw new IllegalArgumentException("@JsonIdentityInfo on " + name(bean)
                    + " is not supported: constructors cannot build a cycle. Declare the id as a field");
        }
        builder.getProperties().forEachRemaining(field -> {
            if (!(field instanceof CreatorProperty)) {
                throw notSet(field.getName(), bean);
            }
        });
        List<SettableBeanProperty> parameters =
                creator.canCreateFromObjectWith() ? List.of(creator.getFromObjectArguments(config)) : List.of();
        parameters.forEach(parameter -> FieldRules.check(parameter, bean));
        checkEveryFieldHasAParameter(bean, builder, parameters);
        if (!parameters.isEmpty()) {
            builder.setValueInstantiator(new MissingFields(config, bean, builder));
        }
        return builder;
    }

    @Override
    public ValueDeserializer<?> modifyDeserializer(
            DeserializationConfig config, BeanDescription.Supplier supplier, ValueDeserializer<?> reader) {
        if (reader instanceof AbstractDeserializer) {
            return new BaseType(
                    supplier.getType(),
                    reader,
                    name(supplier.get())
                            + " has no subtype to read: abstract types need @JsonTypeInfo, and @JsonSubTypes unless sealed");
        }
        if (!(reader instanceof BeanDeserializerBase fields)) {
            return reader;
        }
        BeanDescription bean = supplier.get();
        ValueInstantiator creator = fields.getValueInstantiator();
        if (readsAnObject(bean, creator)) {
            return reader;
        }
        if (readsOneValue(bean, creator)) {
            return creator.canCreateFromDouble() ? new WrappedDouble(fields) : reader;
        }
        return new BaseType(
                supplier.getType(),
                reader,
                bean.findJsonValueAccessor() != null
                        ? name(bean) + " is written as its @JsonValue, and has no @JsonCreator that takes that value"
                        : name(bean) + " has no constructor that takes its fields by name. " + USE_A_RECORD
                                + " and @JsonProperty. If it is written as one value, add @JsonCreator(mode = DELEGATING)");
    }

    private static boolean readsAnObject(BeanDescription bean, ValueInstantiator creator) {
        return (creator.canCreateFromObjectWith() || creator.canCreateUsingDefault())
                && !readsOneValue(bean, creator)
                && bean.findJsonValueAccessor() == null;
    }

    /** Jackson takes any constructor with one argument for this, even where the class is written as an object. */
    private static boolean readsOneValue(BeanDescription bean, ValueInstantiator creator) {
        boolean possible = creator.canCreateUsingDelegate()
                || creator.canCreateUsingArrayDelegate()
                || creator.canCreateFromString()
                || creator.canCreateFromInt()
                || creator.canCreateFromLong()
                || creator.canCreateFromBigInteger()
                || creator.canCreateFromDouble()
                || creator.canCreateFromBigDecimal()
                || creator.canCreateFromBoolean();
        if (!possible || bean.findJsonValueAccessor() != null) {
            return possible;
        }
        boolean hasGetters = bean.findProperties().stream().anyMatch(BeanPropertyDefinition::hasGetter);
        AnnotatedClass members = bean.getClassInfo();
        return Stream.concat(members.getConstructors().stream(), members.getFactoryMethods().stream())
                .filter(member -> member.getParameterCount() == 1)
                .map(member -> member.getAnnotation(JsonCreator.class))
                .filter(Objects::nonNull)
                .anyMatch(marked -> marked.mode() == JsonCreator.Mode.DELEGATING
                        || (marked.mode() == JsonCreator.Mode.DEFAULT && !hasGetters));
    }

    /** A parameter may be named otherwise than its field, so those that match by name go first and the rest by count. */
    private static void checkEveryFieldHasAParameter(
            BeanDescription bean, BeanDeserializerBuilder builder, List<SettableBeanProperty> parameters) {
        List<String> fields = Stream.<Class<?>>iterate(bean.getBeanClass(), Objects::nonNull, Class::getSuperclass)
                .flatMap(type -> Arrays.stream(type.getDeclaredFields()))
                .filter(field -> holdsData(field) && !builder.hasIgnorable(field.getName()))
                .map(Field::getName)
                .toList();
        int places = parameters.size() + (builder.getAnySetter() == null ? 0 : 1);
        if (!bean.getBeanClass().isRecord() && fields.size() > places) {
            List<String> named =
                    parameters.stream().map(SettableBeanProperty::getName).toList();
            throw notSet(
                    fields.stream()
                            .filter(field -> !named.contains(field))
                            .findFirst()
                            .orElseThrow(),
                    bean);
        }
    }

    private static boolean holdsData(Field field) {
        return !Modifier.isStatic(field.getModifiers())
                && !Modifier.isTransient(field.getModifiers())
                && !field.isSynthetic()
                && !field.isAnnotationPresent(JsonIgnore.class);
    }

    private static IllegalArgumentException notSet(String field, BeanDescription bean) {
        return new IllegalArgumentException("The field " + field + " of " + name(bean)
                + " is not set by a constructor, so its absence would go unnoticed. " + USE_A_RECORD
                + ". If the field is no part of the JSON, mark it @JsonIgnore");
    }

    private static String name(BeanDescription bean) {
        return bean.getBeanClass().getSimpleName();
    }
}
