package kafkalab.support.exercise;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import kafkalab.support.junit.LabTest;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * The checks of one exercise. A {@code @Test} method takes an {@link Answer}, and a {@code Lab} if it needs a broker.
 * Checks run in their {@code @Order}, and stop at the first that fails.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@LabTest
@ExtendWith(ExerciseExtension.class)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Execution(ExecutionMode.SAME_THREAD)
public @interface Exercise {
    /** The one class that the learner edits. */
    Class<?> starter();

    /** How long one wait of a check may take. An answer that still runs soon after that counts as hanging. */
    int seconds() default 6;
}
