package kafkalab.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import kafkalab.support.process.RunFolder;
import kafkalab.trial.Result.Status;
import kafkalab.trial.stage.Candidate;
import kafkalab.trial.stage.Waits;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Element;

/** Real processes on real brokers. The other scenarios, and real clients, are tried by {@code .ci/trial-check}. */
class TrialTest {
    /** These consumers commit at once or never, so a short wait for a commit changes no verdict. */
    private static final Waits QUICK = new Waits(Waits.USUAL.patience(), Duration.ofSeconds(3));

    @ParameterizedTest(name = "{0} in {1}")
    @CsvSource(delimiter = '|', textBlock = """
            RIGHT             | CRASH         | PASSED | 32 records done, 6 repeated
            RIGHT             | POISON        | PASSED | 32 records done, none repeated
            COMMITS_FIRST     | CRASH         | FAILED | offsets 7-30 of partition 0 were lost
            IGNORES_KEYS      | SLOW_RECORD   | FAILED | of partition 0 .* done after a later record of the same key
            IGNORES_REFUSALS  | POISON        | FAILED | offsets 7, 12 of partition 0 were skipped, with no dead letter
            READS_UNCOMMITTED | ABORTED       | FAILED | offsets 1-5 of partition 0 were aborted, but handled
            STARTS_AT_THE_END | NEW_PARTITION | FAILED | offsets 0-\\d+ of partition 2 were lost
            MAKES_DEAD_LETTERS_OF_ALL_REFUSALS | OUTAGE | FAILED | of partition 0 were good, but made a dead letter
            JOINS_ANOTHER_GROUP | CRASH | NOT_JUDGED | never joined group shipping .it joined billing: give that as --group
            """)
    void eachFlawGetsItsVerdict(TestConsumer consumer, Scenario scenario, Status status, String summary) {
        Result result =
                trialOf(consumer.command(RunFolder.newFolder("consumer")), true).run(scenario);

        String details = String.join("\n", new Telling("lab").details(result));
        assertThat(result.status()).as(details).isEqualTo(status);
        assertThat(result.summary()).as(details).containsPattern(summary);
        assertThat(result.advice().isPresent()).isEqualTo(status == Status.FAILED);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aCommandThatOnlyEndsGetsNoPassAndItsOutputStaysText(@TempDir Path folder) throws Exception {
        Result result = trialOf(List.of("sh", "-c", "printf '<b>\\033[2J no module\\n'; exit 3"), true)
                .run(Scenario.CRASH);
        Path file = folder.resolve("trial.xml");
        JUnitFile.write(file, List.of(result), new Telling("lab"));

        Element suite = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(file.toFile())
                .getDocumentElement();
        assertThat(result.status()).isEqualTo(Status.NOT_JUDGED);
        assertThat(suite.getAttribute("errors")).isEqualTo("1");
        assertThat(suite.getElementsByTagName("error").item(0).getTextContent())
                .contains("exit code 3", "A| <b>\\u001b[2J no module");
    }

    @Test
    void aJUnitFileReplacesAnEarlierOneAndNothingElse(@TempDir Path folder) throws IOException {
        Path earlier = folder.resolve("trial.xml");
        JUnitFile.write(earlier, List.of(), new Telling("lab"));
        Path pom = Files.writeString(folder.resolve("pom.xml"), "<project/>");

        assertThatNoException().isThrownBy(() -> JUnitFile.requireWritable(earlier));
        assertThatThrownBy(() -> JUnitFile.requireWritable(pom)).hasMessageContaining("is not a trial's");
        assertThatThrownBy(() -> JUnitFile.requireWritable(folder.resolve("missing/trial.xml")))
                .hasMessageContaining("its folder is missing");
    }

    @Test
    void aCommandThatDoesNotExistIsNamed() {
        Result result = trialOf(List.of("no-such-program"), true).run(Scenario.CRASH);

        assertThat(result.status()).isEqualTo(Status.NOT_JUDGED);
        assertThat(new Telling("lab").details(result)).anyMatch(line -> line.contains("no-such-program"));
    }

    @Test
    void aScenarioIsSkippedWhereItsSignalDoesNotExist() {
        Result result = trialOf(List.of("never-started"), false).run(Scenario.FREEZE);

        assertThat(result.status()).isEqualTo(Status.SKIPPED);
        assertThat(result.summary()).isEqualTo("this system has no SIGSTOP");
    }

    private static Trial trialOf(List<String> command, boolean hasSignals) {
        Candidate candidate = new Candidate(
                command,
                Map.of("CLASSPATH", System.getProperty("java.class.path")),
                Candidate.TOPIC,
                Candidate.GROUP,
                Candidate.DEAD_LETTER_TOPIC,
                Candidate.SAMPLE,
                0,
                true);
        return new Trial(candidate, QUICK, Soak.USUAL, hasSignals);
    }
}
