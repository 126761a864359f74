package kafkalab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import kafkalab.support.Experiment;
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
        assertThat(lab(arguments)).isEqualTo(1);
        assertThat(errors.toString()).contains("needs a checkout");
    }

    private int lab(String arguments) {
        return LabCommand.parser().setErr(new PrintWriter(errors, true)).execute(arguments.split(" "));
    }
}
