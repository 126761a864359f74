package kafkalab.deserializers.json;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.Nulls;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Array;
import java.lang.reflect.Executable;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.stream.Stream;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.deser.BeanDeserializerBuilder;
import tools.jackson.databind.deser.SettableBeanProperty;
import tools.jackson.databind.deser.ValueInstantiator;
import tools.jackson.databind.deser.bean.PropertyValueBuffer;
import tools.jackson.databind.introspect.AnnotatedParameter;
import tools.jackson.databind.util.ClassUtil;

/** Stands before a constructor, and lets a field be missing only if its declaration says that it can be. */
final class MissingFields extends ValueInstantiator.Delegating {
    private enum IfMissing {
        FAIL,
        /** Null, an empty Optional, or what {@code @JsonSetter} asks for. */
        ABSENT,
        /** Zero, false, or a container with nothing in it. */
        EMPTY
    }

    private final IfMissing[] byParameter;

    MissingFields(DeserializationConfig config, BeanDescription bean, BeanDeserializerBuilder builder) {
        this(
                builder.getValueInstantiator(),
                Arrays.stream(builder.getValueInstantiator().getFromObjectArguments(config))
                        .map(field -> ifMissing(field, bean, builder))
                        .toArray(IfMissing[]::new));
    }

    private MissingFields(ValueInstantiator constructor, IfMissing[] byParameter) {
        super(constructor);
        this.byParameter = byParameter;
    }

    @Override
    public ValueInstantiator createContextual(DeserializationContext context, BeanDescription.Supplier bean) {
        return new MissingFields(delegate().createContextual(context, bean), byParameter);
    }

    @Override
    public Object createFromObjectWith(
            DeserializationContext context, SettableBeanProperty[] fields, PropertyValueBuffer values) {
        for (int i = 0; i < fields.length; i++) {
            SettableBeanProperty field = fields[i];
            if (byParameter[i] == IfMissing.ABSENT || values.hasParameter(field)) {
                continue;
            }
            if (byParameter[i] == IfMissing.FAIL) {
                context.reportInputMismatch(field, "Missing required creator property '%s'", field.getName());
            }
            values.assignParameter(field, empty(field, context));
        }
        return super.createFromObjectWith(context, fields, values);
    }

    private static Object empty(SettableBeanProperty field, DeserializationContext context) {
        Class<?> type = field.getType().getRawClass();
        if (type.isPrimitive()) {
            return ClassUtil.defaultValue(type);
        }
        return type.isArray()
                ? Array.newInstance(type.getComponentType(), 0)
                : field.getValueDeserializer().getEmptyValue(context);
    }

    private static IfMissing ifMissing(
            SettableBeanProperty field, BeanDescription bean, BeanDeserializerBuilder builder) {
        boolean primitive = field.getType().isPrimitive();
        if (isNeverWritten(field, bean, builder)) {
            return primitive ? IfMissing.EMPTY : IfMissing.ABSENT;
        }
        if (OptionalValue.TYPES.contains(field.getType().getRawClass()) || (!primitive && isNullable(field))) {
            if (field.getAnnotation(JsonUnwrapped.class) != null) {
                throw new IllegalArgumentException(
                        "A @JsonUnwrapped field of " + bean.getBeanClass().getSimpleName()
                                + " is optional, so an absent one would look like a broken one. Do not unwrap it");
            }
            return IfMissing.ABSENT;
        }
        JsonTypeInfo subtype = field.getAnnotation(JsonTypeInfo.class);
        if (subtype != null && subtype.include() == JsonTypeInfo.As.EXTERNAL_PROPERTY) {
            return IfMissing.ABSENT; // Jackson passes on a null there as if the field were missing.
        }
        if (field.getMetadata().getValueNulls() == Nulls.AS_EMPTY) {
            return IfMissing.EMPTY;
        }
        return switch (inclusion(field, bean)) {
            case ALWAYS, USE_DEFAULTS -> IfMissing.FAIL;
            case NON_NULL, NON_ABSENT -> primitive ? IfMissing.FAIL : IfMissing.ABSENT;
            case NON_EMPTY -> primitive ? IfMissing.FAIL : emptyIfContainer(field);
            case NON_DEFAULT -> {
                if (!primitive && ClassUtil.primitiveType(field.getType().getRawClass()) != null) {
                    throw leftOutForUnknownValue(field, bean); // An Integer could have been 0 or null.
                }
                yield primitive ? IfMissing.EMPTY : emptyIfContainer(field);
            }
            case CUSTOM -> throw leftOutForUnknownValue(field, bean);
        };
    }

    private static IfMissing emptyIfContainer(SettableBeanProperty field) {
        return field.getType().isContainerType() ? IfMissing.EMPTY : IfMissing.ABSENT;
    }

    private static boolean isNeverWritten(
            SettableBeanProperty field, BeanDescription bean, BeanDeserializerBuilder builder) {
        JsonProperty property = field.getAnnotation(JsonProperty.class);
        JsonIgnoreProperties ignored = bean.getClassAnnotations().get(JsonIgnoreProperties.class);
        return !builder.hasProperty(field.getFullName())
                || builder.hasIgnorable(field.getName())
                || (property != null && property.access() == JsonProperty.Access.WRITE_ONLY)
                || (ignored != null
                        && !ignored.allowGetters()
                        && Arrays.asList(ignored.value()).contains(field.getName()));
    }

    private static Include inclusion(SettableBeanProperty field, BeanDescription bean) {
        JsonInclude own = field.getAnnotation(JsonInclude.class);
        if (own != null && own.value() != Include.USE_DEFAULTS) {
            return own.value();
        }
        Include shared = bean.findPropertyInclusion(JsonInclude.Value.empty()).getValueInclusion();
        // On a class, the defaults are whatever its constructor without arguments sets.
        if (shared == Include.NON_DEFAULT && bean.findDefaultConstructor() != null) {
            throw leftOutForUnknownValue(field, bean);
        }
        return shared;
    }

    private static IllegalArgumentException leftOutForUnknownValue(SettableBeanProperty field, BeanDescription bean) {
        return new IllegalArgumentException(
                "The field " + field.getName() + " of " + bean.getBeanClass().getSimpleName()
                        + " is left out by @JsonInclude for a value that a reader cannot know. Make it Optional");
    }

    /** Any annotation of that name will do. JSpecify's marks the type, and older ones the declaration. */
    private static boolean isNullable(SettableBeanProperty field) {
        if (!(field.getMember() instanceof AnnotatedParameter member)) {
            return false;
        }
        Parameter parameter = ((Executable) member.getMember()).getParameters()[member.getIndex()];
        // javac 17 does not copy a component's type annotations to the parameter of a compact constructor.
        Stream<AnnotatedElement> component = Stream.ofNullable(
                        member.getDeclaringClass().getRecordComponents())
                .flatMap(Arrays::stream)
                .filter(candidate -> candidate.getName().equals(parameter.getName()))
                .flatMap(match -> Stream.of(match, match.getAnnotatedType()));
        return Stream.concat(Stream.of(parameter, parameter.getAnnotatedType()), component)
                .flatMap(element -> Arrays.stream(element.getAnnotations()))
                .map(Annotation::annotationType)
                .anyMatch(annotation -> annotation.getSimpleName().equals("Nullable"));
    }
}
