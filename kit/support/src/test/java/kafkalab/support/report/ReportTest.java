package kafkalab.support.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import kafkalab.support.LabException;
import kafkalab.support.history.History;
import kafkalab.support.history.Script;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page as text. What a browser makes of it is for {@code .ci/report-check}. */
class ReportTest {
    @TempDir
    Path folder;

    @Test
    void holdsTheQuestionTheResultAndATimeline() throws IOException {
        List<String> lines = List.of("  a  b", "    c", "  => It is", "     so.");

        String page = page("Lesson", "first: Is it so?", lines, Script.of("A did 0"));

        assertThat(page)
                .containsSubsequence("<h1>Lesson</h1>", ">first<", "<h2>Is it so?</h2>", "<svg class=\"chart\"")
                .containsSubsequence(">a  b", "  c", "It is so.</strong>")
                .doesNotContain("http:", "https:", "src=", "<link", "@import");
    }

    @Test
    void markupStaysTextWhereverItComesFrom() throws IOException {
        String markup = "\"><marquee>";
        History history = new History(markup);
        Script.of(markup + " assigned; " + markup + "/" + markup + " did 0 " + markup)
                .events()
                .forEach(history::add);
        // A topic's name shows only beside another topic, and a heading is a link only beside another heading.
        history.member("B").onPartitionsAssigned(List.of(new TopicPartition(markup, 0)));
        Report report = new Report(markup);
        report.add(markup, List.of(markup, "=> " + markup), List.of(history));
        report.add("failed: " + markup, List.of(new IllegalStateException("</pre>\n" + markup).toString()), List.of());

        String text = "&quot;&gt;&lt;marquee&gt;";
        assertThat(page(report))
                .doesNotContain("<marquee")
                .contains("<title>" + text + "</title>", "Timeline: " + text + "\"", text + "</a>", text + "</strong>")
                .contains("key &quot;" + text + "&quot;", "on thread " + text, text + "-0</text>")
                .contains("IllegalStateException: &lt;/pre&gt;");
    }

    @Test
    void accentsSurviveAndWhatCannotBeShownIsSpelledOut() throws IOException {
        History history = Script.of("A did 0 é中\u0000\u202e\ud800{{title}}");

        assertThat(page("Lesson", "Heading", List.of(), history)).contains("é中\\u0000\\u202e\\ud800{{title}}");
    }

    @Test
    void checkingAPathLeavesTheDiskAsItWas() throws IOException {
        Path old = Files.writeString(folder.resolve("old.html"), "yesterday");

        Report.requireWritable(old);
        Report.requireWritable(folder.resolve("new.html"));

        assertThat(old).hasContent("yesterday");
        assertThat(folder.resolve("new.html")).doesNotExist();
    }

    @Test
    void aFileThatIsNoWebPageIsNotReplaced() throws IOException {
        Path settings = Files.writeString(folder.resolve("client.properties"), "security.protocol=SSL");
        Path earlierReport = folder.resolve("report");
        new Report("Lesson").write(earlierReport);

        assertThatExceptionOfType(LabException.class)
                .isThrownBy(() -> Report.requireWritable(settings))
                .withMessageContaining("is not a web page");
        Report.requireWritable(earlierReport);
    }

    @Test
    void aFolderThatHasGoneIsNamed() {
        assertThatExceptionOfType(LabException.class)
                .isThrownBy(() -> new Report("Lesson").write(folder.resolve("gone/report.html")))
                .withMessageContaining("there is no folder " + folder.resolve("gone"));
    }

    private String page(String title, String heading, List<String> lines, History history) throws IOException {
        Report report = new Report(title);
        report.add(heading, lines, List.of(history));
        return page(report);
    }

    private String page(Report report) throws IOException {
        report.write(folder.resolve("report.html"));
        return Files.readString(folder.resolve("report.html"));
    }
}
