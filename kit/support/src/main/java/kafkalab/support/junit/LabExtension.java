package kafkalab.support.junit;

import kafkalab.support.Lab;
import kafkalab.support.LabException;
import kafkalab.support.Skipped;
import kafkalab.support.cluster.FatalErrors;
import kafkalab.support.console.Narrator;
import kafkalab.support.exercise.Unsolved;
import kafkalab.support.process.LabLog;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;
import org.opentest4j.TestAbortedException;

/** Gives each test a lab of its own, which JUnit closes afterwards, and says where to look when one fails. */
final class LabExtension implements ParameterResolver, TestExecutionExceptionHandler {
    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == Lab.class;
    }

    @Override
    public Lab resolveParameter(ParameterContext parameter, ExtensionContext context) {
        return context.getStore(Namespace.create(LabExtension.class, context.getUniqueId()))
                .getOrComputeIfAbsent(Lab.class, type -> new Lab(SharedCluster.get(), Narrator.silent()), Lab.class);
    }

    @Override
    public void handleTestExecutionException(ExtensionContext context, Throwable failure) throws Throwable {
        if (failure instanceof Skipped) {
            throw new TestAbortedException("Skipped: " + failure.getMessage());
        }
        // An exercise gives its own feedback, and Kafka's log would only distract from it.
        if (!(failure instanceof TestAbortedException || failure instanceof Unsolved)) {
            FatalErrors.first().ifPresent(cause -> failure.addSuppressed(note(cause)));
            failure.addSuppressed(note(LabLog.keep()));
        }
        throw failure;
    }

    private static Throwable note(String text) {
        Throwable note = new LabException(text);
        note.setStackTrace(new StackTraceElement[0]);
        return note;
    }
}
