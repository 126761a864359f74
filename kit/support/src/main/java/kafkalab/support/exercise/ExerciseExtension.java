package kafkalab.support.exercise;

import java.io.File;
import java.lang.reflect.Method;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import kafkalab.support.Lab;
import kafkalab.support.Skipped;
import kafkalab.support.report.Report;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.platform.commons.support.ReflectionSupport;

/** Hands the answer to each check, supervises it, and turns any failure into feedback. */
final class ExerciseExtension implements ParameterResolver, InvocationInterceptor, ExecutionCondition {
    /** The class to put in the starter's place. Only {@link Grading} sets it, in code. */
    static final String ANSWER = "kafkalab.answer";

    /** Where the picture of a failure goes. By default, beside the test classes. */
    static final String PICTURES = "kafkalab.pictures";

    /** A known answer is graded beside other tests on a busy machine, where a learner's has it to itself. */
    private static final int KNOWN_ANSWER_PATIENCE = 6;

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == Answer.class;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        return new Answer<>(answer(context));
    }

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        return context.getTestMethod().isPresent() && classStore(context).get(Failure.class) != null
                ? ConditionEvaluationResult.disabled("This check runs once the one before it passes.")
                : ConditionEvaluationResult.enabled("Nothing has failed.");
    }

    @Override
    public void interceptTestMethod(
            Invocation<Void> check, ReflectiveInvocationContext<Method> call, ExtensionContext context) {
        Optional<Lab> lab = call.getArguments().stream()
                .filter(Lab.class::isInstance)
                .map(Lab.class::cast)
                .findFirst();
        lab.ifPresent(Lab::admin); // The shared client's thread starts here, or it would count as the learner's.
        boolean known = context.getConfigurationParameter(ANSWER).isPresent();
        Duration patience =
                Duration.ofSeconds(exercise(context).seconds()).multipliedBy(known ? KNOWN_ANSWER_PATIENCE : 1);
        Failure failure =
                new Supervisor(answer(context), patience).run(check::proceed).orElse(null);
        if (failure == null) {
            return;
        }
        if (failure.cause() instanceof Skipped skipped) {
            throw skipped;
        }
        classStore(context).put(Failure.class, failure);
        URI picture = known || lab.isEmpty() ? null : picture(lab.get(), failure, context);
        throw new Unsolved(failure, exercise(context).starter(), picture);
    }

    private static @Nullable URI picture(Lab lab, Failure failure, ExtensionContext context) {
        if (lab.histories().stream().allMatch(history -> history.events().isEmpty())) {
            return null;
        }
        String name = exercise(context).starter().getSimpleName();
        Report report = new Report("Exercise " + name);
        report.add(context.getDisplayName(), failure.feedback().lines().toList(), lab.histories());
        File folder = context.getConfigurationParameter(PICTURES)
                .map(File::new)
                .orElseGet(
                        () -> classFolder(context).resolveSibling("exercises").toFile());
        if (!folder.mkdirs() && !folder.isDirectory()) {
            return null;
        }
        Path page = folder.toPath().resolve(name + ".html");
        report.write(page);
        return page.toUri();
    }

    private static Path classFolder(ExtensionContext context) {
        return Path.of(URI.create(context.getRequiredTestClass()
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()));
    }

    private static Class<?> answer(ExtensionContext context) {
        Class<?> starter = exercise(context).starter();
        return context.getConfigurationParameter(ANSWER)
                .<Class<?>>map(name -> ReflectionSupport.tryToLoadClass(name, starter.getClassLoader())
                        .getOrThrow(IllegalArgumentException::new))
                .orElse(starter);
    }

    private static Exercise exercise(ExtensionContext context) {
        return context.getRequiredTestClass().getAnnotation(Exercise.class);
    }

    private static ExtensionContext.Store classStore(ExtensionContext method) {
        ExtensionContext owner = method.getParent().orElseThrow();
        return owner.getStore(Namespace.create(ExerciseExtension.class, owner.getUniqueId()));
    }
}
