package kafkalab.support.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Bad usage is found before any cluster is started or contacted. */
class LessonCommandTest {
    private final StringWriter printed = new StringWriter();

    @TempDir
    Path folder;

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            reed                                    | has no experiment "reed". It has: read, as-on-windows,
            read reed                               | has no experiment "reed"
            --colour                                | Unknown option: '--colour'
            --bootstrap-server                      | Missing required parameter for option '--bootstrap-server'
            --bootstrap-server 127.0.0.1            | "127.0.0.1" is not a broker's address. Write HOST:PORT
            --bootstrap-server 9092                 | "9092" is not a broker's address
            --bootstrap-server 127.0.0.1:65536      | is not a broker's address
            --bootstrap-server 127.0.0.1:0          | is not a broker's address
            --command-config TEMP/client.properties | --command-config goes with --bootstrap-server
            --docker --bootstrap-server 127.0.0.1:0 | Choose one of --docker and --bootstrap-server
            --report                                | Missing required parameter for option '--report'
            --report TEMP                           | it is a folder. Name a file
            --report TEMP/missing/report.html       | there is no folder
            --report read                           | --report needs a file name, and read is an experiment
            """)
    void badUsageGetsOneMessageAndExitCodeTwo(String line, String message) {
        assertThat(run(line)).isEqualTo(2);
        assertThat(printed.toString().lines())
                .satisfiesExactly(
                        first -> assertThat(first).contains(message),
                        second -> assertThat(second).isEqualTo("See: lab run 09-sample --help"));
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void helpListsTheOptionsAndTheExperiments() {
        assertThat(run("--help")).isZero();
        assertThat(printed.toString()).contains("--report=FILE", "--command-config=FILE", "Experiments: read,");
    }

    private int run(String line) {
        String[] args = Arrays.stream(line.split(" ", -1))
                .map(word -> word.replace("TEMP", folder.toString()))
                .toArray(String[]::new);
        PrintWriter both = new PrintWriter(printed, true);
        return LessonCommand.parser(SampleLesson.lesson(), args)
                .setOut(both)
                .setErr(both)
                .execute(args);
    }
}
