package kafkalab.cli.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintStream;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import kafkalab.cli.check.Grade.State;
import kafkalab.support.Lab;
import kafkalab.support.exercise.Catalogue.Entry;
import kafkalab.support.exercise.Grading;
import kafkalab.support.exercise.Unsolved;
import kafkalab.support.junit.SharedCluster;
import kafkalab.support.process.ChildTask;
import kafkalab.support.process.RunFolder;

/**
 * The JVM in which the learner's code runs. For each exercise that its parent names, it compiles the starter, runs the
 * checks and prints a grade. Between exercises the compiler and the broker stay warm.
 */
final class GraderLoop {
    static final String GRADE = "lab-grade ";
    static final String NEEDS_NEW_JVM = "lab-needs-new-jvm";

    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager files = compiler.getStandardFileManager(null, null, UTF_8);

    private GraderLoop() {}

    /** The parent's request. Each line that it then sends names an exercise. */
    record GradeExercises(Path checkout) implements ChildTask {
        @Override
        public void run(BlockingQueue<String> names) throws InterruptedException {
            gradeForEver(Checkout.at(checkout), names);
        }
    }

    private static void gradeForEver(Checkout checkout, BlockingQueue<String> names) throws InterruptedException {
        PrintStream parent = System.out; // The learner's code may replace System.out.
        System.setErr(parent); // One stream has one lock, so each println arrives whole.
        GraderLoop grader = new GraderLoop();
        while (true) {
            Grade grade = grader.grade(checkout.catalogue().find(names.take()).orElseThrow());
            boolean needsNewJvm = Grading.hasRunawayThreads() || grade.state() == State.UNCHECKED;
            // In one call and on a fresh line: the learner's code may have left a line open, and may still be printing.
            parent.println("\n" + (needsNewJvm ? NEEDS_NEW_JVM + "\n" : "") + GRADE + grade.toLine());
        }
    }

    /** An exception must not end the loop: the broker's threads would keep this JVM alive, and its parent waiting. */
    private Grade grade(Entry exercise) {
        try {
            giveTheBrokerAHeadStart(exercise);
            return compileAndRun(exercise);
        } catch (IOException | ClassNotFoundException | RuntimeException e) {
            return failed(e);
        }
    }

    /**
     * Lets the broker start while the compiler works, so there is only source text to go by. A wrong guess costs only
     * time: a check that takes a {@code Lab} starts the broker itself, before its clock runs.
     */
    private static void giveTheBrokerAHeadStart(Entry exercise) throws IOException {
        if (Files.readString(exercise.testFile()).contains(Lab.class.getName() + ";")) {
            var unused = CompletableFuture.runAsync(SharedCluster::get);
        }
    }

    private Grade compileAndRun(Entry exercise) throws IOException, ClassNotFoundException {
        Path classes = RunFolder.newFolder("classes");
        try {
            StringWriter errors = new StringWriter();
            return compile(exercise, classes, errors)
                    ? run(exercise, classes)
                    : new Grade(State.DOES_NOT_COMPILE, errors.toString());
        } finally {
            RunFolder.delete(classes);
        }
    }

    private boolean compile(Entry exercise, Path classes, StringWriter errors) throws IOException {
        files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(classes));
        files.setLocationFromPaths(
                StandardLocation.SOURCE_PATH, List.of(exercise.starterRoot(), exercise.checksRoot()));
        List<String> options = List.of("--release", "17", "-g", "-proc:none", "-nowarn", "-Xdiags:verbose");
        var sources = files.getJavaFileObjects(Checkout.shown(exercise.starterFile()), exercise.testFile());
        return compiler.getTask(errors, files, null, options, null, sources).call();
    }

    private static Grade run(Entry exercise, Path classes) throws IOException, ClassNotFoundException {
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
            loader.setDefaultAssertionStatus(true); // As Maven and IDEs do for a test.
            // Kafka loads a class that a setting names through this loader.
            Thread.currentThread().setContextClassLoader(loader);
            return Grading.ofStarter(loader.loadClass(exercise.testClass()), Checkout.results(exercise))
                    .map(GraderLoop::failed)
                    .orElse(new Grade(State.SOLVED, ""));
        }
    }

    private static Grade failed(Throwable failure) {
        if (!(failure instanceof Unsolved unsolved)) {
            return new Grade(State.UNCHECKED, failure.toString());
        }
        State state = switch (unsolved.reason()) {
            case ASSERTION -> State.UNSOLVED;
            case EXCEPTION -> State.THROWS;
            case HANG -> State.HANGS;
            case LEAK -> State.LEAKS;
        };
        return new Grade(
                state,
                unsolved.feedback()
                        + unsolved.picture().map(page -> "\nPicture: " + page).orElse(""));
    }
}
