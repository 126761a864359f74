package kafkalab.support.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import kafkalab.support.Deadline;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NarratorTest {
    private final ByteArrayOutputStream screen = new ByteArrayOutputStream();

    @ParameterizedTest
    @CsvSource({
        "US-ASCII, caf\\u00e9 \\u4e2d \\ud83d\\ude00",
        "windows-1252, café \\u4e2d \\ud83d\\ude00",
        "UTF-8, café 中 😀"
    })
    void whatTheConsoleCannotShowIsSpelledOut(Charset charset, String expected) {
        narrator(charset, false).line("%s", "café 中 😀");

        assertThat(screen.toString(charset).strip()).isEqualTo(expected);
    }

    @Test
    void aValueCannotActOnTheTerminal() {
        String value = "\u001b[2J\r\n\u009b\u202e";
        Narrator out = narrator(UTF_8, false);

        out.heading(value);
        out.line("%s", value);
        out.block(List.of(value));
        out.table(new Table("key", "value").row(value, value));
        out.bars(Map.of(value, 1), value);
        out.answer("%s", value);

        assertThat(printed()).contains("\\u001b[2J\\r\\n\\u009b\\u202e").allMatch(line -> line.matches("[ -~]*"));
    }

    @Test
    void colourGoesToATerminalAndNotToTheTranscript() {
        Narrator out = narrator(UTF_8, true);

        out.answer("Yes.");

        assertThat(screen.toString(UTF_8)).startsWith("\u001b[32m");
        assertThat(out.takeTranscript()).containsExactly("  => Yes.");
        assertThat(out.takeTranscript()).isEmpty();
    }

    @Test
    void aTranscriptThatIsCutShortSaysSo() {
        Narrator out = narrator(UTF_8, false);

        out.block(Collections.nCopies(2_005, "a record"));

        assertThat(printed()).hasSize(2_005);
        assertThat(out.takeTranscript()).hasSize(2_001).endsWith("  (The lines after the first 2000 were not kept.)");
    }

    @Test
    void longLinesWrapUnderTheirLeadAndKeepWordsWhole() {
        String path = "/" + "x".repeat(120);

        narrator(UTF_8, false).answer("%s%s end", "word ".repeat(20), path);

        assertThat(printed()).containsExactly("  =>" + " word".repeat(19), "     word", "     " + path, "     end");
    }

    @Test
    void aTableLinesUpAndWrapsItsLastColumn() {
        narrator(UTF_8, false).table(new Table("key", "why").row(null, "word ".repeat(19) + "end"));

        assertThat(printed())
                .containsExactly("  key   why", "  ---   ---", "  null " + " word".repeat(18), "        word end");
    }

    @Test
    void barsAreInProportionAndASmallValueStillShows() {
        Map<String, Integer> values = new LinkedHashMap<>();
        values.put("all", 20_000);
        values.put("half", 10_000);
        values.put("one", 1);
        values.put("none", 0);

        narrator(UTF_8, false).bars(values, "records/s");

        assertThat(printed()).map(line -> line.replaceAll("[^#]", "").length()).containsExactly(50, 25, 1, 0);
        assertThat(printed().get(0)).endsWith(" 20,000 records/s");
    }

    @Test
    void slowWorkShowsProgressWhichEndsBeforeTheNextLine() {
        Narrator out = narrator(UTF_8, false);

        try (Progress progress = out.progress("running")) {
            Deadline.until("progress to show", () -> screen.size() > 0);
            out.line("Done.");
        }

        assertThat(String.join("|", printed())).matches(" {2}running \\.{3,}\\| {2}Done\\.");
        assertThat(out.takeTranscript()).containsExactly("  Done.");
    }

    private Narrator narrator(Charset charset, boolean interactive) {
        return new Narrator(new Terminal(new PrintStream(screen, true, charset), charset, interactive));
    }

    private List<String> printed() {
        return screen.toString(UTF_8).lines().toList();
    }
}
