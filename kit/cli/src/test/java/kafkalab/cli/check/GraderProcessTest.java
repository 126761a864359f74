package kafkalab.cli.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import kafkalab.cli.check.Grade.State;
import kafkalab.support.exercise.Catalogue.Entry;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A checkout with one tiny exercise, answered in every way that a learner might. */
class GraderProcessTest {
    private static final String PAGE = """
            # Exercises

            ## SixTimesSeven

            Write, 5 minutes. Multiply.

            Edit [SixTimesSeven.java](src/test/java/demo/SixTimesSeven.java).
            """ + "<details><summary>A fold</summary>Its text.</details>\n".repeat(4);
    private static final String CHECKS = """
            package demo;
            import kafkalab.support.exercise.*;
            @Exercise(starter = SixTimesSeven.class, seconds = 3)
            public class SixTimesSevenExercise {
                @org.junit.jupiter.api.Test
                void multiplies(Answer<java.util.function.IntSupplier> answer) {
                    int product = answer.create().getAsInt();
                    Feedback.require(product == 42, "You said %d.", product);
                }
            }
            """;

    private Entry exercise;
    private GraderProcess grader;

    @BeforeEach
    void writeCheckout(@TempDir Path root) throws IOException {
        Path lesson = root.resolve("01 demo");
        Files.createDirectories(lesson.resolve("src/test/java/demo"));
        Files.createDirectories(lesson.resolve("src/checks/java/demo"));
        Files.writeString(lesson.resolve("exercises.md"), PAGE.replace("\n", "\r\n"));
        Checkout checkout = Checkout.at(root);
        exercise = checkout.catalogue().find("six-times-seven").orElseThrow();
        assertThat(checkout.catalogue().ofLesson("1")).containsExactly(exercise);
        Files.writeString(exercise.testFile(), CHECKS);
        grader = new GraderProcess(checkout);
    }

    @AfterEach
    void stopGrader() {
        grader.close();
    }

    @Test
    void eachSaveIsGradedAfresh() throws IOException {
        assertThat(grade("return 41;")).isEqualTo(new Grade(State.UNSOLVED, "You said 41."));
        assertThat(grade("return 42")).satisfies(is(State.DOES_NOT_COMPILE, "SixTimesSeven.java:3: "));
        assertThat(grade("return Integer.parseInt(\"x\");"))
                .satisfies(is(State.THROWS, "Your code at SixTimesSeven.java:3 threw NumberFormatException"));
        assertThat(grade("System.out.print(\"thinking\"); return 42;").state()).isEqualTo(State.SOLVED);
        assertThat(grader.printed()).containsExactly("thinking");

        assertThat(grader.stateOf(exercise)).isEqualTo(State.SOLVED);
        answer("return 0;");
        assertThat(grader.stateOf(exercise)).isEqualTo(State.UNSOLVED);

        Files.delete(exercise.starterFile());
        assertThat(grader.grade(exercise)).satisfies(is(State.DOES_NOT_COMPILE, "SixTimesSeven.java"));
    }

    @Test
    void theBoardNoticesAChangeInAClassThatTheStarterUses() throws IOException {
        for (Path neighbour : List.of(exercise.starterFile(), exercise.testFile())) {
            Path helper = neighbour.resolveSibling("Six.java");
            Files.writeString(helper, "package demo; class Six { static int get() { return 6; } }");
            assertThat(grade("return Six.get() * 7;").state()).isEqualTo(State.SOLVED);

            Files.writeString(helper, "package demo; class Six { static int get() { return 5; } }");
            assertThat(grader.stateOf(exercise)).isEqualTo(State.UNSOLVED);
            Files.delete(helper);
        }
    }

    @Test
    void anAssertStatementCountsAsItDoesUnderMaven() throws IOException {
        assertThat(grade("assert false; return 42;"))
                .satisfies(is(State.THROWS, "Your code at SixTimesSeven.java:3 threw AssertionError"));
    }

    @Test
    void aVeryLongPrintedLineIsCutShort() throws IOException {
        grade("System.out.println(\"x\".repeat(100_000)); return 42;");

        assertThat(grader.printed()).containsExactly("x".repeat(1_000) + "...");
    }

    @Test
    void aFailureOutsideTheChecksIsNamedAndNotHeldAgainstTheAnswer() throws IOException {
        Path ready = exercise.lesson().resolve("ready");
        String needsAFile = "@org.junit.jupiter.api.BeforeEach void prepare() throws Exception {"
                + " new java.io.FileReader(new java.io.File(new java.net.URI(\"" + ready.toUri() + "\"))).close(); }";
        Files.writeString(exercise.testFile(), CHECKS.replaceFirst("}\\s*$", needsAFile + "}"));

        assertThat(grade("return 42;")).satisfies(is(State.UNCHECKED, "FileNotFoundException"));
        Files.createFile(ready);
        assertThat(grader.stateOf(exercise)).isEqualTo(State.SOLVED);
    }

    @Test
    void anExerciseWhoseChecksAreGoneSaysSo() throws IOException {
        Files.writeString(exercise.testFile(), CHECKS.replace("@org.junit.jupiter.api.Test", ""));
        assertThat(grade("return 42;")).satisfies(is(State.UNCHECKED, "has no check that ran"));

        Files.delete(exercise.testFile());
        assertThat(grade("return 42;")).satisfies(is(State.UNCHECKED, "SixTimesSevenExercise.java"));
    }

    @Test
    void codeThatIgnoresInterruptsHangsAndDoesNotSpoilTheNextCheck() throws IOException {
        // Once it is interrupted, it prints without a pause and never ends its line.
        assertThat(grade("while (true) { System.out.print('.'); java.util.concurrent.locks.LockSupport.park(); }"))
                .satisfies(is(State.HANGS, "Your code was at SixTimesSeven.java:3"));
        assertThat(grade("return 42;").state()).isEqualTo(State.SOLVED);
    }

    @Test
    void aCheckThatIsSlowByItselfIsNotTheAnswersHang() throws IOException {
        // As on a busy machine: one second and two of grace pass in the check's own code.
        String slowStep = "kafkalab.support.Deadline.pause(java.time.Duration.ofMillis(3200)); int product";
        Files.writeString(
                exercise.testFile(),
                CHECKS.replace("seconds = 3", "seconds = 1").replace("int product", slowStep));

        assertThat(grade("return 42;").state()).isEqualTo(State.SOLVED);
    }

    @Test
    void aLeakedThreadIsNamed() throws IOException {
        assertThat(grade("new Thread(java.util.concurrent.locks.LockSupport::park, \"forgotten\").start(); return 42;"))
                .satisfies(is(State.LEAKS, "forgotten"));
    }

    @Test
    void systemExitEndsOnlyThatCheck() throws IOException {
        assertThat(grade("System.exit(0); return 42;")).satisfies(is(State.THROWS, "System.exit"));
        assertThat(grade("return 42;").state()).isEqualTo(State.SOLVED);
    }

    private static Consumer<Grade> is(State state, String words) {
        return grade -> {
            assertThat(grade.feedback()).contains(words);
            assertThat(grade.state()).isEqualTo(state);
        };
    }

    private Grade grade(String body) throws IOException {
        answer(body);
        return grader.grade(exercise);
    }

    private void answer(String body) throws IOException {
        Files.writeString(exercise.starterFile(), """
                package demo;
                public class SixTimesSeven implements java.util.function.IntSupplier {
                    public int getAsInt() { %s }
                }
                """.formatted(body));
    }
}
