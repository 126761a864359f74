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
import java.util.concurrent.LinkedBlockingQueue;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import kafkalab.cli.check.Grade.State;
import kafkalab.support.exercise.Catalogue.Entry;
import kafkalab.support.exercise.Grading;
import kafkalab.support.exercise.Unsolved;
import kafkalab.support.junit.SharedCluster;
import kafkalab.support.process.ChildJvm;
import kafkalab.support.process.RunFolder;

/**
 * The JVM in which the learner's code runs. For each exercise that its parent names, it compiles the starter, runs the
 * checks and prints a grade. Between exercises the compiler and the broker stay warm.
 */
public final class GraderMain {
    static final String GRADE = "lab-grade ";
    static final String SPOILED = "lab-spoiled";

    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager files = compiler.getStandardFileManager(null, null, UTF_8);

    private GraderMain() {}

    public static void main(String[] args) throws Exception {
        PrintStream parent = System.out; // The learner's code may replace System.out.
        BlockingQueue<String> names = new LinkedBlockingQueue<>();
        ChildJvm.followParent(names::add);
        Checkout checkout = Checkout.at(Path.of(args[0]));
        GraderMain grader = new GraderMain();
        while (true) {
            Grade grade = grader.grade(checkout.catalogue().find(names.take()).orElseThrow());
            parent.println(); // The learner's last print may have left a line open.
            if (Grading.hasRunawayThreads()) {
                parent.println(SPOILED);
            }
            parent.println(GRADE + grade.toLine());
        }
    }

    private Grade grade(Entry exercise) throws IOException, ClassNotFoundException {
        if (Files.readString(exercise.testFile()).contains("import kafkalab.support.Lab;")) {
            var unused = CompletableFuture.runAsync(SharedCluster::get); // It starts while the compiler works.
        }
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
        files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of(exercise.sources()));
        List<String> options = List.of("--release", "17", "-g", "-proc:none", "-nowarn", "-Xdiags:verbose");
        var sources = files.getJavaFileObjects(Checkout.shown(exercise.starterFile()), exercise.testFile());
        return compiler.getTask(errors, files, null, options, null, sources).call();
    }

    private static Grade run(Entry exercise, Path classes) throws IOException, ClassNotFoundException {
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
            // Kafka loads a class that a setting names through this loader.
            Thread.currentThread().setContextClassLoader(loader);
            return Grading.ofStarter(loader.loadClass(exercise.testClass()), Checkout.results(exercise))
                    .map(GraderMain::failed)
                    .orElse(new Grade(State.SOLVED, ""));
        }
    }

    private static Grade failed(Throwable failure) {
        if (!(failure instanceof Unsolved unsolved)) {
            return new Grade(State.THROWS, failure.toString());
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
