package kafkalab.cli.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Keeps each lesson's {@code claims.tsv}, its {@code @Claim} tests and {@code docs/claims.md} in step. */
class ClaimsCheck {
    private static final Pattern MARKED_TEST = Pattern.compile("(?s)@Claim\\((.*?)\\).*?void (\\w+)\\(");
    private static final Pattern ID = Pattern.compile("\"([\\w-]+)\"");
    private static final String OPENING = """
            # What tutorials claim

            Each row is something that is commonly said about Kafka consumers, and a test that tries it on Kafka 4.4.0
            (on 1.1.1 for the old consumer). This page is [made from](architecture.md#claims) each lesson's `claims.tsv`.
            """;
    private static final List<Map.Entry<String, String>> VERDICTS = List.of(
            Map.entry("wrong", "Wrong"),
            Map.entry("outdated", "Outdated"),
            Map.entry("conditional", "True with a condition"),
            Map.entry("measured", "A matter of measurement"),
            Map.entry("holds", "True"));

    private record Claim(Path lesson, String id, String text, String verdict, String today) {}

    private final List<Path> tables = Page.files(Page.ROOT, "claims.tsv");

    @Test
    void eachClaimHasATestAndEachMarkedTestAClaim() {
        assertThat(tables).hasSize(5);
        for (Path table : tables) {
            assertThat(claims(table))
                    .allSatisfy(claim ->
                            assertThat(VERDICTS).extracting(Map.Entry::getKey).contains(claim.verdict()))
                    .extracting(Claim::id)
                    .containsExactlyInAnyOrderElementsOf(
                            testLinks(table.getParent()).keySet());
        }
    }

    @Test
    void thePageSaysWhatTheTablesSay() throws IOException {
        Path fresh = Files.writeString(Path.of("target/claims.md"), page());

        assertThat(Page.read(Page.ROOT.resolve("docs/claims.md")))
                .withFailMessage("docs/claims.md is out of date. Copy kit/cli/target/claims.md over it.")
                .isEqualTo(Page.read(fresh));
    }

    private String page() {
        List<Claim> claims = new ArrayList<>();
        Map<String, String> links = new TreeMap<>();
        for (Path table : tables) {
            claims.addAll(claims(table));
            links.putAll(testLinks(table.getParent()));
        }
        StringBuilder page = new StringBuilder(OPENING);
        for (Map.Entry<String, String> verdict : VERDICTS) {
            page.append("\n## " + verdict.getValue() + "\n\n| Lesson | They say | Today | Test |\n|---|---|---|---|\n");
            claims.stream()
                    .filter(claim -> claim.verdict().equals(verdict.getKey()))
                    .forEach(claim -> page.append("| %s | %s | %s | %s |\n"
                            .formatted(
                                    claim.lesson().getFileName().toString().substring(0, 2),
                                    cell(claim.text()),
                                    cell(claim.today()),
                                    links.get(claim.id()))));
        }
        return page.toString();
    }

    private static String cell(String text) {
        return text.replaceAll("[|*<_]", "\\\\$0");
    }

    private static List<Claim> claims(Path table) {
        return Page.read(table)
                .lines()
                .skip(1)
                .map(line -> line.split("\t", -1))
                .map(cells -> new Claim(table.getParent(), cells[0], cells[1], cells[2], cells[3]))
                .toList();
    }

    /** For each id, a Markdown link to the first test that carries it. */
    private static Map<String, String> testLinks(Path lesson) {
        Map<String, String> links = new TreeMap<>();
        for (Path file : Page.files(lesson.resolve("src/test"), ".java")) {
            String target = "../" + Page.ROOT.relativize(file).toString().replace('\\', '/');
            MARKED_TEST
                    .matcher(Page.read(file))
                    .results()
                    .forEach(test -> ID.matcher(test.group(1))
                            .results()
                            .forEach(id -> links.putIfAbsent(
                                    id.group(1), "[" + id.group(1) + "](" + target + " \"" + test.group(2) + "\")")));
        }
        return links;
    }
}
