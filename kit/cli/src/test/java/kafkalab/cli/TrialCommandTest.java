package kafkalab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import kafkalab.support.Deadline;
import kafkalab.support.process.ChildJvm;
import kafkalab.trial.Advice;
import kafkalab.trial.Finding;
import kafkalab.trial.Scenario;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class TrialCommandTest {
    private final StringWriter errors = new StringWriter();

    @ParameterizedTest
    @CsvSource({
        "trial, after two dashes",
        "trial python3 my.py, after two dashes",
        "trial crash --, after two dashes",
        "trial crush -- x, There is no scenario \"crush\"",
        "trial --topic a/b -- x, --topic is \"a/b\"",
        "trial --topic t --dead-letter-topic t -- x, must differ",
        "trial --patience 0 -- x, --patience is 0",
        "trial --broker-port 70000 -- x, up to 65535",
        "trial --sample no-such-file -- x, Cannot read the sample"
    })
    void badUsageGetsOneShortMessage(String arguments, String words) {
        assertThat(lab(arguments.split(" ", -1))).isEqualTo(2);
        assertThat(errors.toString()).contains(words).hasLineCount(2);
    }

    @Test
    void aSampleMustSayWhereTheIdGoes(@TempDir Path folder) throws IOException {
        Path sample = Files.writeString(folder.resolve("order.json"), "{\"orderId\": 1}");

        assertThat(lab("trial", "--sample", sample.toString(), "--", "x")).isEqualTo(2);
        assertThat(errors.toString()).contains("has no {id}");
    }

    @Test
    void whatFollowsTheDashesIsNeverTheLabsOwn() {
        var parsed = LabCommand.parser().parseArgs("trial", "crash", "--", "npm", "outage", "--", "--help");

        TrialCommand trial = (TrialCommand) parsed.subcommand().commandSpec().userObject();
        assertThat(trial.scenarios()).containsExactly(Scenario.CRASH);
        assertThat(parsed.subcommand().isUsageHelpRequested()).isFalse();
    }

    @ParameterizedTest
    @EnumSource(Finding.Kind.class)
    void everyAdviceNamesAnExperimentThatExists(Finding.Kind finding) {
        for (Scenario scenario : Scenario.usual()) {
            String[] words = Advice.on(finding, scenario).experiment().split(" ", -1);

            assertThat(Lessons.named(words[0], LabCommand.parser()).experiment(words[1]))
                    .as(words[1])
                    .isPresent();
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void stoppingTheLabLeavesNoProcessOfAHungConsumer(@TempDir Path folder) throws IOException {
        Path ids = folder.resolve("ids");
        String hangs = "trap '' TERM INT; (sleep 600 & echo $! >$0.new); echo $$ >>$0.new; mv $0.new $0; sleep 600";
        try (ChildJvm lab = ChildJvm.of(LabCommand.class).start("trial", "--", "sh", "-c", hangs, ids.toString())) {
            Deadline.until("the consumer to start", () -> Files.exists(ids));

            lab.handle().destroy();
            lab.awaitExit();
        }
        List<String> started = Files.readAllLines(ids);
        assertThat(started).hasSize(2);
        Deadline.until(
                "the consumer's processes to be gone",
                () -> started.stream()
                        .allMatch(id -> ProcessHandle.of(Long.parseLong(id))
                                .flatMap(left -> left.info().command())
                                .isEmpty()));
    }

    private int lab(String... arguments) {
        return LabCommand.parser().setErr(new PrintWriter(errors, true)).execute(arguments);
    }
}
