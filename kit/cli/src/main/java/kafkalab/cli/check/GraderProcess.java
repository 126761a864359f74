package kafkalab.cli.check;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import kafkalab.cli.check.Grade.State;
import kafkalab.support.Deadline;
import kafkalab.support.LabException;
import kafkalab.support.exercise.Catalogue.Entry;
import kafkalab.support.process.ChildJvm;
import org.jspecify.annotations.Nullable;

/**
 * Grades exercises in a child JVM, and replaces that JVM when the learner's code has spoiled it: by a thread that will
 * not stop, or by {@code System.exit}. One thread uses it; the child's reader thread fills {@link #printed}.
 */
final class GraderProcess implements AutoCloseable {
    private static final Duration LIMIT = Deadline.DEFAULT.multipliedBy(2);
    private static final int MOST_LINES_SHOWN = 20;
    private static final int LONGEST_LINE_SHOWN = 1_000;

    private final Checkout checkout;
    private final Queue<String> printed = new ArrayBlockingQueue<>(MOST_LINES_SHOWN);
    private @Nullable ChildJvm child;

    GraderProcess(Checkout checkout) {
        this.checkout = checkout;
    }

    /** The last grade if nothing that it rests on has changed since, and otherwise a new one. */
    State stateOf(Entry exercise) {
        return remembered(exercise).orElseGet(() -> grade(exercise).state());
    }

    Grade grade(Entry exercise) {
        String fingerprint = fingerprint(exercise);
        Grade grade = ask(exercise);
        // These may come from the machine and not from the code, so the board tries them again.
        boolean inDoubt = grade.state() == State.HANGS || grade.state() == State.UNCHECKED;
        try {
            Files.createDirectories(Checkout.results(exercise));
            Files.writeString(gradeFile(exercise), inDoubt ? "" : fingerprint + grade.state());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return grade;
    }

    /** The first lines that the learner's code printed during the last grading. */
    List<String> printed() {
        return List.copyOf(printed);
    }

    private Grade ask(Entry exercise) {
        printed.clear();
        if (child == null) {
            child = ChildJvm.of(new GraderLoop.GradeExercises(checkout.root()))
                    .linesTo(this::takePrinted)
                    .start();
        }
        child.send(exercise.name());
        try {
            Grade grade = Grade.fromLine(child.awaitLine(GraderLoop.GRADE, LIMIT));
            if (child.lines().contains(GraderLoop.NEEDS_NEW_JVM)) {
                close();
            }
            return grade;
        } catch (Deadline.Missed e) {
            close();
            return new Grade(State.HANGS, "The checks did not end within " + LIMIT.toSeconds() + " s.");
        } catch (LabException ended) {
            close();
            return new Grade(State.THROWS, "The JVM ended in the middle of a check. Does your code call System.exit?");
        }
    }

    private boolean takePrinted(String line) {
        if (line.startsWith(GraderLoop.GRADE) || line.equals(GraderLoop.NEEDS_NEW_JVM)) {
            return false;
        }
        if (!line.isBlank()) {
            printed.offer(line.length() > LONGEST_LINE_SHOWN ? line.substring(0, LONGEST_LINE_SHOWN) + "..." : line);
        }
        return true;
    }

    private Optional<State> remembered(Entry exercise) {
        String fingerprint = fingerprint(exercise);
        try {
            String saved = Files.readString(gradeFile(exercise));
            return Arrays.stream(State.values())
                    .filter(state -> saved.equals(fingerprint + state))
                    .findFirst();
        } catch (IOException neverGraded) {
            return Optional.empty();
        }
    }

    /** A new build counts too, since an answer may use a lesson's classes or a library. */
    private String fingerprint(Entry exercise) {
        return Fingerprint.of(exercise) + " " + checkout.lastBuilt() + " ";
    }

    private static Path gradeFile(Entry exercise) {
        return Checkout.results(exercise).resolve(exercise.name() + ".grade");
    }

    @Override
    public void close() {
        if (child != null) {
            child.close();
            child = null;
        }
    }
}
