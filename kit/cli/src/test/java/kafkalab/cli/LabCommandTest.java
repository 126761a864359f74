package kafkalab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import kafkalab.support.Experiment;
import kafkalab.support.process.ChildJvm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LabCommandTest {
    private final StringWriter errors = new StringWriter();

    @ParameterizedTest
    @ValueSource(strings = {"1", "01", "01-deserializers", "./01-deserializers/"})
    void aLessonHasSeveralNames(String name) {
        assertThat(Lessons.named(name, LabCommand.parser()).id()).isEqualTo("01-deserializers");
    }

    @Test
    void everyLessonHasExperimentsWithNamesOfTheirOwn() {
        assertThat(Lessons.all())
                .hasSize(5)
                .allSatisfy(lesson -> assertThat(lesson.experiments())
                        .extracting(Experiment::name)
                        .isNotEmpty()
                        .doesNotHaveDuplicates());
    }

    @ParameterizedTest
    @CsvSource({
        "run 6, There is no lesson \"6\"",
        "run, LESSON",
        "walk, walk",
        "broker --port 70000, up to 65535",
        "broker --port x, --port"
    })
    void badUsageGetsOneShortMessage(String arguments, String words) {
        assertThat(lab(arguments)).isEqualTo(2);
        assertThat(errors.toString()).contains(words).hasLineCount(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"check", "hint Anything"})
    void outsideACheckoutTheExerciseCommandsSaySo(String arguments) {
        // In this JVM a failed command would save the shared broker's log, in a file that outlives the tests.
        try (ChildJvm lab = ChildJvm.of(LabCommand.class).start(arguments.split(" "))) {
            assertThat(lab.awaitExit()).isEqualTo(1);
            assertThat(lab.lines()).anyMatch(line -> line.contains("needs a checkout"));
        }
    }

    @Test
    void inACheckoutTheBrokerSuggestsACommandThatStartsTheScript() {
        List<String> flags = new ArrayList<>(ChildJvm.QUICK_START);
        flags.add("-Dlab.checkout=.");

        try (ChildJvm lab = ChildJvm.of(LabCommand.class).flags(flags).start("broker", "--port", "0")) {
            assertThat(lab.awaitLine("  In another terminal: "))
                    .matches("\\.[/\\\\]lab topics --bootstrap-server 127\\.0\\.0\\.1:\\d+ --list");
        }
    }

    @Test
    void inThePackageTheScriptIsInBin() {
        try (ChildJvm lab = ChildJvm.of(LabCommand.class).start("list")) {
            assertThat(lab.awaitLine("Run a lesson with ")).matches("\"bin[/\\\\]lab run 1\".*");
        }
    }

    private int lab(String arguments) {
        return LabCommand.parser().setErr(new PrintWriter(errors, true)).execute(arguments.split(" "));
    }
}
