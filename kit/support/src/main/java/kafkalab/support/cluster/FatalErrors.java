package kafkalab.support.cluster;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import kafkalab.support.LabException;
import kafkalab.support.process.LabLog;
import kafkalab.support.process.RunFolder;
import org.apache.kafka.common.utils.internals.Exit;
import org.jspecify.annotations.Nullable;

/**
 * A broker that meets a fatal error halts its JVM. An embedded one shares the JVM with the lesson and the IDE's test
 * runner, so here only the failing thread ends, and the cause is kept.
 */
public final class FatalErrors {
    private static final CompletableFuture<String> first = new CompletableFuture<>();

    private FatalErrors() {}

    static void intercept() {
        Exit.setHaltProcedure(FatalErrors::record);
        Exit.setExitProcedure(FatalErrors::record);
    }

    /** A sentence about the first fatal error in this JVM, if there has been one. */
    public static Optional<String> first() {
        return first.isDone() ? Optional.of(first.join()) : Optional.empty();
    }

    /** Runs the action at the first fatal error. */
    public static void onFirst(Runnable action) {
        var unused = first.thenRun(action);
    }

    private static void record(int status, @Nullable String message) {
        // Kafka logs the cause and then halts on the same thread, mostly with no message.
        String cause =
                message != null ? message : LabLog.lastErrorOfThisThread().orElse("exit code " + status);
        String sentence = "The embedded broker stopped: " + RunFolder.problem().orElse(cause);
        first.complete(sentence);
        Thread.currentThread().setUncaughtExceptionHandler((thread, alreadyReported) -> {});
        throw new LabException(sentence);
    }
}
