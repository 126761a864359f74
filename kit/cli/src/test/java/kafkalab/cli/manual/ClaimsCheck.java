package kafkalab.cli.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Keeps each lesson's {@code claims.tsv}, its {@code @Claim} tests and {@code docs/claims.md} in step. */
class ClaimsCheck {
    private static final Pattern MARKED_TEST = Pattern.compile("(?s)@Claim\\((.*?)\\).*?void (\\w+)\\(");
    private static final Pattern ID = Pattern.compile("\"([\\w-]+)\"");
    /** Only a timing can decide such a claim. A test may run its experiment, and need not. */
    private static final String OBSERVED = "observed";

    private static final String OPENING = """
            # What tutorials claim

            Each row is something that is commonly said about Kafka consumers, and the tests that try it on Kafka 4.4.0
            (on 1.1.1 for the old consumer). This page is [made from](architecture.md#claims) each lesson's `claims.tsv`.
            The last section holds observations: only a timing can decide those, so run them on your own machine.
            """;
    private static final List<Map.Entry<String, String>> VERDICTS = List.of(
            Map.entry("wrong", "Wrong"),
            Map.entry("outdated", "Outdated"),
            Map.entry("conditional", "True with a condition"),
            Map.entry("measured", "A matter of measurement"),
            Map.entry("holds", "True"),
            Map.entry(OBSERVED, "Observed, and decided by no test"));

    private record Claim(Path lesson, String id, String text, String verdict, String today) {}

    private final List<Path> tables = Page.files(Page.ROOT, "claims.tsv");

    @Test
    void eachClaimHasATestAndEachMarkedTestAClaim() {
        assertThat(tables).hasSize(5);
        List<Claim> claims = allClaims();
        Set<String> tested = testLinks().keySet();

        assertThat(claims)
                .allSatisfy(claim ->
                        assertThat(VERDICTS).extracting(Map.Entry::getKey).contains(claim.verdict()))
                .extracting(Claim::id)
                .doesNotHaveDuplicates()
                .containsAll(tested);
        assertThat(claims.stream()
                        .filter(claim -> !claim.verdict().equals(OBSERVED))
                        .map(Claim::id))
                .isSubsetOf(tested);
    }

    @Test
    void thePageSaysWhatTheTablesSay() throws IOException {
        Path fresh = Files.writeString(Path.of("target/claims.md"), page());

        assertThat(Page.read(Page.ROOT.resolve("docs/claims.md")))
                .withFailMessage("docs/claims.md is out of date. Copy kit/cli/target/claims.md over it.")
                .isEqualTo(Page.read(fresh));
    }

    private String page() {
        List<Claim> claims = allClaims();
        Map<String, List<String>> links = testLinks();
        StringBuilder page = new StringBuilder(OPENING);
        for (Map.Entry<String, String> verdict : VERDICTS) {
            page.append(
                    "\n## " + verdict.getValue() + "\n\n| Lesson | They say | Today | Tests |\n|---|---|---|---|\n");
            claims.stream()
                    .filter(claim -> claim.verdict().equals(verdict.getKey()))
                    .forEach(claim -> page.append("| %s | %s | %s | %s |\n"
                            .formatted(
                                    claim.lesson().getFileName().toString().substring(0, 2),
                                    cell(claim.text()),
                                    cell(claim.today()),
                                    numbered(claim.id(), links.getOrDefault(claim.id(), List.of())))));
        }
        return page.toString();
    }

    private static String cell(String text) {
        return text.replaceAll("[|*<_]", "\\\\$0");
    }

    private static String numbered(String id, List<String> targets) {
        return IntStream.range(0, targets.size())
                .mapToObj(n -> " [" + (n + 1) + "](" + targets.get(n) + ")")
                .collect(Collectors.joining("", "`" + id + "`", ""));
    }

    private List<Claim> allClaims() {
        return tables.stream().flatMap(table -> claims(table).stream()).toList();
    }

    private static List<Claim> claims(Path table) {
        return Page.read(table)
                .lines()
                .skip(1)
                .map(line -> line.split("\t", -1))
                .map(cells -> new Claim(table.getParent(), cells[0], cells[1], cells[2], cells[3]))
                .toList();
    }

    /** For each id, the target and title of a link to each test that carries it, in whichever module. */
    private static Map<String, List<String>> testLinks() {
        Map<String, List<String>> links = new TreeMap<>();
        for (Path file : Page.files(Page.ROOT, ".java")) {
            String target = "../" + Page.ROOT.relativize(file).toString().replace('\\', '/');
            for (MatchResult test :
                    MARKED_TEST.matcher(Page.read(file)).results().toList()) {
                ID.matcher(test.group(1))
                        .results()
                        .forEach(id -> links.computeIfAbsent(id.group(1), unused -> new ArrayList<>())
                                .add(target + " \"" + test.group(2) + "\""));
            }
        }
        return links;
    }
}
