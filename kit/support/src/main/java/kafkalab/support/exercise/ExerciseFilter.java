package kafkalab.support.exercise;

import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.PostDiscoveryFilter;

/** Narrows {@code mvn test -Dexercise=NAME} to that exercise. JUnit finds this class as a service. */
public final class ExerciseFilter implements PostDiscoveryFilter {
    static final String ALL = "all";

    static String typed() {
        return System.getProperty("exercise", ALL);
    }

    @Override
    public FilterResult apply(TestDescriptor test) {
        if (typed().equals(ALL) || !(test.getSource().orElse(null) instanceof MethodSource method)) {
            return FilterResult.included("No exercise was chosen.");
        }
        Exercise exercise = method.getJavaClass().getAnnotation(Exercise.class);
        return FilterResult.includedIf(
                exercise == null || Catalogue.isName(exercise.starter().getSimpleName(), typed()));
    }
}
