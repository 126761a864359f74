package kafkalab.cli.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Only CI runs this: a learner who edits an experiment should not get a red build for it. */
class PagesCheck {
    private static final Pattern SOURCE = Pattern.compile("<!-- from: (\\S+) -->");

    @ParameterizedTest
    @MethodSource("kafkalab.cli.manual.Page#all")
    void everyLinkInsideTheProjectIsAlive(Page page) {
        Stream<String> targets = Stream.concat(
                page.nodes(Link.class).stream().map(Link::getDestination),
                page.nodes(Image.class).stream().map(Image::getDestination));

        assertThat(targets.filter(target -> !target.startsWith("https://") && !isAlive(page, target)))
                .as("dead links in %s", page)
                .isEmpty();
    }

    private static boolean isAlive(Page page, String target) {
        String[] parts = target.split("#", 2);
        Path file = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
        Path shown = Files.isDirectory(file) ? file.resolve("README.md") : file;
        return Files.exists(file)
                && (parts.length == 1 || new Page(shown).anchors().contains(parts[1]));
    }

    @ParameterizedTest
    @MethodSource("kafkalab.cli.manual.Page#all")
    void everyExcerptEqualsItsSource(Page page) {
        List<String> stale = new ArrayList<>();
        for (HtmlBlock comment : page.nodes(HtmlBlock.class)) {
            Matcher source = SOURCE.matcher(comment.getLiteral());
            if (source.find()) {
                List<String> rest = lines(Page.read(page.file().resolveSibling(source.group(1))));
                for (String piece :
                        ((FencedCodeBlock) comment.getNext()).getLiteral().split("(?m)^\\s*// \\.\\.\\.$", -1)) {
                    int at = Collections.indexOfSubList(rest, lines(piece));
                    if (at < 0) {
                        stale.add(source.group(1) + " no longer has:\n" + piece);
                    } else {
                        rest = rest.subList(at + lines(piece).size(), rest.size());
                    }
                }
            }
        }

        assertThat(stale).as("excerpts in %s", page).isEmpty();
    }

    private static List<String> lines(String code) {
        return code.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
    }
}
