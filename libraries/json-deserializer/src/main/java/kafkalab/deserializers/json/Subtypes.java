package kafkalab.deserializers.json;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.AnnotatedClass;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;
import tools.jackson.databind.jsontype.NamedType;

/**
 * Notes each subtype that a record could name, as Jackson comes across it. Jackson itself looks into a subtype only when
 * a record holds one, which is too late to refuse it.
 */
final class Subtypes extends JacksonAnnotationIntrospector {
    private final CopyOnWriteArrayList<Class<?>> seen = new CopyOnWriteArrayList<>();

    /** A live view: to look into one subtype may add others at its end. */
    List<Class<?>> seen() {
        return seen;
    }

    @Override
    public @Nullable List<NamedType> findSubtypes(MapperConfig<?> config, Annotated annotated) {
        List<NamedType> subtypes = super.findSubtypes(config, annotated);
        if (subtypes != null) {
            subtypes.forEach(subtype -> note(subtype.getType(), annotated));
        }
        return subtypes;
    }

    @Override
    public JsonTypeInfo.@Nullable Value findPolymorphicTypeInfo(MapperConfig<?> config, Annotated annotated) {
        JsonTypeInfo.Value info = super.findPolymorphicTypeInfo(config, annotated);
        if (info == null) {
            return null;
        }
        if (info.getIdType() == JsonTypeInfo.Id.CLASS || info.getIdType() == JsonTypeInfo.Id.MINIMAL_CLASS) {
            throw new IllegalArgumentException("@JsonTypeInfo on " + annotated.getName()
                    + " lets a record name a class. Use Id.NAME with @JsonSubTypes");
        }
        if (info.getDefaultImpl() != null && info.getDefaultImpl() != Void.class) {
            note(info.getDefaultImpl(), annotated);
        }
        // The name is also a field of the subtype. Jackson would keep it from the constructor.
        return info.getInclusionType() == JsonTypeInfo.As.EXISTING_PROPERTY ? info.withIdVisible(true) : info;
    }

    private void note(Class<?> subtype, Annotated annotated) {
        // A subtype inherits the annotations that list its siblings.
        boolean sibling =
                annotated instanceof AnnotatedClass && !annotated.getRawType().isAssignableFrom(subtype);
        if (!sibling && !Modifier.isAbstract(subtype.getModifiers())) {
            seen.addIfAbsent(subtype);
        }
    }
}
