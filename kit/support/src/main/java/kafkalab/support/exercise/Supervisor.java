package kafkalab.support.exercise;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.stream.Collectors;
import kafkalab.support.Deadline;
import kafkalab.support.LabException;
import kafkalab.support.exercise.Failure.Reason;
import org.junit.jupiter.api.function.Executable;

/**
 * Runs one check in a thread group of its own, so that whatever the learner's code starts can be found, blamed and
 * interrupted. Only the thread that calls {@link #run} touches it, apart from the two futures.
 */
final class Supervisor extends ThreadGroup {
    private static final Duration GRACE = Duration.ofSeconds(2);
    private static final Duration FOR_A_BUSY_MACHINE = Duration.ofSeconds(30);
    private static final int MOST_LINES = 8;

    private static volatile boolean runawayThreads;

    private final Class<?> answer;
    private final Duration patience;
    private final CompletableFuture<Optional<Throwable>> ended = new CompletableFuture<>();
    private final CompletableFuture<String> firstUncaught = new CompletableFuture<>();

    Supervisor(Class<?> answer, Duration patience) {
        super("exercise");
        this.answer = answer;
        this.patience = patience;
    }

    static boolean hasRunawayThreads() {
        return runawayThreads;
    }

    Optional<Failure> run(Executable check) {
        Thread thread = new Thread(this, () -> runHere(check), "check");
        thread.setDaemon(true); // Threads inherit this, so none of them keeps the JVM alive.
        thread.start();
        try {
            if (!endsInTime()) {
                return hang();
            }
            Optional<Throwable> thrown = ended.join();
            Deadline.join(thread); // However slow it is to go, it is not the learner's leak.
            return thrown.isPresent() ? thrown.map(this::explain) : leak();
        } catch (Deadline.Missed e) {
            return hang();
        } finally {
            threads().forEach(Thread::interrupt);
            if (!allEndWithin(GRACE)) {
                runawayThreads = true;
            }
        }
    }

    /** The check's own steps are slow on a busy machine, so they get longer. The answer's do not. */
    private boolean endsInTime() {
        long due = System.nanoTime() + patience.plus(GRACE).toNanos();
        Deadline.until(
                "the check",
                patience.plus(FOR_A_BUSY_MACHINE),
                () -> ended.isDone()
                        || (System.nanoTime() - due > 0 && whereTheAnswerIs().isPresent()));
        return ended.isDone();
    }

    private Optional<Failure> hang() {
        String feedback = "The check was still running after " + patience.toSeconds() + " s." + clues();
        return Optional.of(new Failure(Reason.HANG, feedback, null));
    }

    private void runHere(Executable check) {
        Deadline.limitThisThreadAndItsChildren(patience);
        try {
            check.execute();
            ended.complete(Optional.empty());
        } catch (Throwable e) {
            ended.complete(Optional.of(e));
        }
    }

    @Override
    public void uncaughtException(Thread thread, Throwable thrown) {
        firstUncaught.complete("Thread " + thread.getName() + " died. " + threw(thrown));
    }

    private Failure explain(Throwable thrown) {
        if (thrown instanceof AssertionError && thrown.getMessage() != null) {
            return new Failure(Reason.ASSERTION, brief(thrown.getMessage()) + uncaught(), thrown);
        }
        if (thrown instanceof Deadline.Missed) {
            return new Failure(Reason.HANG, thrown.getMessage() + clues(), thrown);
        }
        return new Failure(Reason.EXCEPTION, threw(thrown), thrown);
    }

    private Optional<Failure> leak() {
        if (allEndWithin(patience.dividedBy(4))) {
            return Optional.empty();
        }
        String names = threads().stream().map(Thread::getName).limit(3).collect(Collectors.joining(", "));
        String feedback = "The check passed, but threads were left running: " + names
                + ". Close every client, and stop every thread, that you start.";
        return Optional.of(new Failure(Reason.LEAK, feedback + clues(), null));
    }

    private String threw(Throwable thrown) {
        Throwable root = LabException.rootCause(thrown);
        String where = placeInAnswer(root.getStackTrace())
                .or(() -> placeInAnswer(thrown.getStackTrace()))
                .map(place -> "Your code at " + place)
                .orElse("The check");
        return brief(where + " threw " + summary(thrown) + (root.equals(thrown) ? "" : "\nCaused by " + summary(root)));
    }

    private String clues() {
        return uncaught()
                + whereTheAnswerIs()
                        .map(place -> "\nYour code was at " + place + ".")
                        .orElse("");
    }

    private Optional<String> whereTheAnswerIs() {
        return threads().stream()
                .flatMap(thread -> placeInAnswer(thread.getStackTrace()).stream())
                .findFirst();
    }

    private String uncaught() {
        return firstUncaught.isDone() ? "\n" + firstUncaught.join() : "";
    }

    private Optional<String> placeInAnswer(StackTraceElement[] stack) {
        return Arrays.stream(stack)
                .filter(frame -> (frame.getClassName() + "$").startsWith(answer.getName() + "$"))
                .filter(frame -> frame.getLineNumber() > 0)
                .findFirst()
                .map(frame -> frame.getFileName() + ":" + frame.getLineNumber());
    }

    private boolean allEndWithin(Duration limit) {
        try {
            Deadline.until("threads to end", limit, () -> threads().isEmpty());
            return true;
        } catch (Deadline.Missed e) {
            return false;
        }
    }

    /** The JDK's shared threads join the group of whoever needs them first, and are nobody's leak. */
    private List<Thread> threads() {
        Thread[] all = new Thread[activeCount() + 16];
        return Arrays.stream(all, 0, enumerate(all))
                .filter(thread -> !(thread instanceof ForkJoinWorkerThread))
                .filter(thread -> !thread.getName().matches("CompletableFutureDelayScheduler|ForkJoinPool.*"))
                .toList();
    }

    private static String summary(Throwable thrown) {
        return thrown.getClass().getSimpleName() + (thrown.getMessage() == null ? "" : ": " + thrown.getMessage());
    }

    private static String brief(String message) {
        return message.lines().filter(line -> !line.isBlank()).limit(MOST_LINES).collect(Collectors.joining("\n"));
    }
}
