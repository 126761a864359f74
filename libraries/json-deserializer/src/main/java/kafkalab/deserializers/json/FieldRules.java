package kafkalab.deserializers.json;

import com.fasterxml.jackson.annotation.JacksonInject;
import com.fasterxml.jackson.annotation.JsonBackReference;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonFormat.Feature;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonIncludeProperties;
import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.annotation.JsonDeserialize;
import tools.jackson.databind.deser.SettableBeanProperty;

/** Refuses the annotations under which what Jackson writes for a field is not what would be read. */
final class FieldRules {
    private FieldRules() {}

    static void check(SettableBeanProperty field, BeanDescription bean) {
        String flaw = hasOwnReader(field) ? null : flaw(field, bean);
        if (flaw != null) {
            throw new IllegalArgumentException("The field " + field.getName() + " of "
                    + bean.getBeanClass().getSimpleName() + " " + flaw);
        }
    }

    private static boolean hasOwnReader(SettableBeanProperty field) {
        JsonDeserialize reader = field.getAnnotation(JsonDeserialize.class);
        return reader != null && reader.using() != ValueDeserializer.None.class;
    }

    private static @Nullable String flaw(SettableBeanProperty field, BeanDescription bean) {
        for (var annotation : List.of(JsonRawValue.class, JacksonInject.class, JsonBackReference.class)) {
            if (field.getAnnotation(annotation) != null) {
                return "has @" + annotation.getSimpleName() + ", which is not supported";
            }
        }
        JsonFormat format = field.getAnnotation(JsonFormat.class);
        if (format != null && isOnlyWritten(JsonFormat.Value.from(format), field)) {
            return "has a @JsonFormat that is not supported. Give it its own reader with @JsonDeserialize";
        }
        if (hidesFields(field)) {
            return "hides fields that its type requires. Put the annotation on that type";
        }
        JsonTypeInfo subtype = bean.getClassAnnotations().get(JsonTypeInfo.class);
        if (subtype != null
                && subtype.include() == JsonTypeInfo.As.PROPERTY
                && !subtype.visible()
                && subtype.property().equals(field.getName())) {
            return "also names the subtype, so Jackson withholds it. Add visible = true to @JsonTypeInfo";
        }
        return null;
    }

    private static boolean isOnlyWritten(JsonFormat.Value format, SettableBeanProperty field) {
        return format.hasNonDefaultRadix()
                || (format.getShape() == JsonFormat.Shape.BINARY
                        && !field.getType().hasRawClass(byte[].class))
                || (Boolean.TRUE.equals(format.getFeature(Feature.WRITE_SINGLE_ELEM_ARRAYS_UNWRAPPED))
                        && !Boolean.TRUE.equals(format.getFeature(Feature.ACCEPT_SINGLE_VALUE_AS_ARRAY)));
    }

    private static boolean hidesFields(SettableBeanProperty field) {
        JsonIgnoreProperties ignored = field.getAnnotation(JsonIgnoreProperties.class);
        return !field.getType().isMapLikeType()
                && ((ignored != null && ignored.value().length > 0)
                        || field.getAnnotation(JsonIncludeProperties.class) != null);
    }
}
