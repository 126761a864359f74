package kafkalab.support.exercise;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A plausible mistake that the exercise must catch. */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
public @interface Wrong {
    /** Words that the feedback must contain, so that it fails for the right reason. */
    String value();
}
