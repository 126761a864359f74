package kafkalab.support.exercise;

import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import kafkalab.support.Skipped;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** Runs an exercise through the JUnit Platform, as an IDE would. Each method returns the first failure, if any. */
public final class Grading {
    private Grading() {}

    /** Grades what is in the starter's file now. */
    public static Optional<Throwable> ofStarter(Class<?> exercise, Path pictures) {
        return run(exercise, Map.of(ExerciseExtension.PICTURES, pictures.toString()));
    }

    /** Grades another class in the starter's place. */
    public static Optional<Throwable> ofAnswer(Class<?> exercise, Class<?> answer) {
        return run(exercise, Map.of(ExerciseExtension.ANSWER, answer.getName()));
    }

    /** Whether some answer has left a thread that ignores interrupts. Only a new JVM gets rid of one. */
    public static boolean hasRunawayThreads() {
        return Supervisor.hasRunawayThreads();
    }

    private static Optional<Throwable> run(Class<?> exercise, Map<String, String> parameters) {
        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(selectClass(exercise))
                                .filters(EngineFilter.includeEngines("junit-jupiter"))
                                .enableImplicitConfigurationParameters(false)
                                .configurationParameters(parameters)
                                .build(),
                        listener);
        TestExecutionSummary summary = listener.getSummary();
        if (!summary.getFailures().isEmpty()) {
            return Optional.of(summary.getFailures().get(0).getException());
        }
        if (summary.getTestsAbortedCount() > 0) {
            throw new Skipped(exercise.getSimpleName() + " cannot run on this cluster");
        }
        if (summary.getTestsSucceededCount() == 0) {
            throw new IllegalStateException(exercise.getName() + " has no check that ran.");
        }
        return Optional.empty();
    }
}
