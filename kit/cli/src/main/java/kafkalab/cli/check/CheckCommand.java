package kafkalab.cli.check;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import kafkalab.cli.check.Grade.State;
import kafkalab.support.Deadline;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Progress;
import kafkalab.support.console.Terminal;
import kafkalab.support.exercise.Catalogue.Entry;
import kafkalab.support.process.Shutdown;
import kafkalab.support.run.WithHelp;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Grades one exercise, or shows the board of all. It exits with 1 while what it looked at is unsolved. */
@Command(name = "check", description = "Check one exercise, or show your progress on all.")
public final class CheckCommand extends WithHelp implements Callable<Integer> {
    private static final Duration WATCH_INTERVAL = Duration.ofMillis(50);

    private final Narrator out = new Narrator(Terminal.standardOutput());

    @Spec
    private CommandSpec spec;

    @Parameters(arity = "0..1", paramLabel = "EXERCISE", description = "Its name on the board, or a lesson's number.")
    private @Nullable String name;

    @Option(
            names = "--watch",
            description =
                    "Check again on each save, until Ctrl-C. With no EXERCISE, go through the unsolved ones in order.")
    private boolean watch;

    @Override
    public Integer call() {
        Checkout checkout = Checkout.find();
        try (Shutdown.Foreground foreground = Shutdown.foreground();
                GraderProcess grader = new GraderProcess(checkout)) {
            List<Entry> board = name == null
                    ? checkout.catalogue().entries()
                    : checkout.catalogue().ofLesson(name);
            if (name == null || !board.isEmpty()) {
                return checkAll(board, grader);
            }
            Entry exercise = checkout.exercise(name, spec.commandLine());
            List<String> next = whatFollows(exercise, checkout.catalogue().entries());
            while (watch) {
                long checked = Fingerprint.of(exercise);
                check(exercise, grader, next);
                awaitSave(exercise, checked);
            }
            return check(exercise, grader, next) ? ExitCode.OK : ExitCode.SOFTWARE;
        }
    }

    private int checkAll(List<Entry> exercises, GraderProcess grader) {
        List<Entry> unsolved = showBoard(exercises, grader);
        out.blank();
        out.heading(exercises.size() - unsolved.size() + " of " + exercises.size() + " solved.");
        if (watch) {
            for (Entry exercise : unsolved) {
                out.blank();
                long checked = Fingerprint.of(exercise);
                while (!check(exercise, grader, List.of())) {
                    checked = awaitSave(exercise, checked);
                }
            }
        } else if (!unsolved.isEmpty()) {
            out.block(pointTo(unsolved.get(0)));
            return ExitCode.SOFTWARE;
        }
        return ExitCode.OK;
    }

    /** Where to go from a solved exercise: to the one after it in the course. */
    static List<String> whatFollows(Entry solved, List<Entry> course) {
        int next = course.indexOf(solved) + 1;
        return next < course.size()
                ? pointTo(course.get(next))
                : List.of("That was the last exercise. ./lab check shows whether any is left.");
    }

    private static List<String> pointTo(Entry next) {
        return List.of(
                "Next:    " + next.name(),
                "Read:    " + Checkout.shown(next.page()),
                "Edit:    " + Checkout.shown(next.starterFile()),
                "Run:     ./lab check " + next.name() + " --watch");
    }

    /** Prints each row as soon as it is known, and returns the unsolved exercises. */
    private List<Entry> showBoard(List<Entry> exercises, GraderProcess grader) {
        List<Entry> unsolved = new ArrayList<>();
        Optional<Entry> previous = Optional.empty();
        for (Entry exercise : exercises) {
            if (previous.filter(above -> above.lesson().equals(exercise.lesson()))
                    .isEmpty()) {
                out.heading(String.valueOf(exercise.lesson().getFileName()));
            }
            State state;
            try (Progress progress = out.progress("checking " + exercise.name())) {
                state = grader.stateOf(exercise);
            }
            out.line(
                    "[%s] %-28s %-22s %s",
                    state == State.SOLVED ? "x" : " ", exercise.name(), exercise.effort(), state.label);
            if (state != State.SOLVED) {
                unsolved.add(exercise);
            }
            previous = Optional.of(exercise);
        }
        return unsolved;
    }

    /** Returns whether the exercise is solved. */
    private boolean check(Entry exercise, GraderProcess grader, List<String> ifSolved) {
        Grade grade;
        try (Progress progress = out.progress("checking")) {
            grade = grader.grade(exercise);
        }
        out.heading(exercise.name() + ": " + grade.state().label);
        if (!grader.printed().isEmpty()) {
            out.line("Printed during the check:");
            out.block(grader.printed().stream().map(line -> "| " + line).toList());
        }
        if (grade.isSolved()) {
            HintCommand.print(out, exercise.debrief());
            out.blank();
            out.block(ifSolved);
        } else {
            showFeedback(exercise, grade);
        }
        return grade.isSolved();
    }

    private void showFeedback(Entry exercise, Grade grade) {
        if (grade.state() == State.DOES_NOT_COMPILE) {
            // Unwrapped, so that the compiler's caret still points at the error.
            out.block(grade.feedback().replace('\t', ' ').lines().toList());
        } else {
            grade.feedback().lines().forEach(line -> out.line("%s", line));
        }
        out.block(List.of(
                "Edit:    " + Checkout.shown(exercise.starterFile()), "Hint:    ./lab hint " + exercise.name()));
    }

    /** Returns the new fingerprint. A save that landed during the check counts as a new one. */
    private long awaitSave(Entry exercise, long checked) {
        out.line("Watching for a save. Ctrl-C stops.");
        // An editor may write in steps, so wait until the file has changed and then stands still.
        long before = checked;
        long now = checked;
        while (now == checked || now != before) {
            Deadline.pause(WATCH_INTERVAL);
            before = now;
            now = Fingerprint.of(exercise);
        }
        out.blank();
        return now;
    }
}
