package kafkalab.cli.manual;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.commonmark.ext.heading.anchor.IdGenerator;
import org.commonmark.node.Heading;
import org.commonmark.node.Node;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.text.TextContentRenderer;

/** One Markdown file of the manual. */
public record Page(Path file) {
    public static final Path ROOT = Path.of("../..").toAbsolutePath().normalize();

    public static List<Page> all() {
        return files(ROOT, ".md").stream().map(Page::new).toList();
    }

    static List<Path> files(Path folder, String ending) {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(path -> path.toString().endsWith(ending))
                    .filter(path ->
                            !ROOT.relativize(path).toString().matches("(.*[/\\\\])?(target|node_modules)[/\\\\].*"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String read(Path file) {
        try {
            return Files.readString(file).replace("\r", "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public <N extends Node> List<N> nodes(Class<N> type) {
        List<N> found = new ArrayList<>();
        collect(Parser.builder().build().parse(read(file)), type, found);
        return found;
    }

    private static <N> void collect(Node node, Class<N> type, List<N> found) {
        if (type.isInstance(node)) {
            found.add(type.cast(node));
        }
        for (Node child = node.getFirstChild(); child != null; child = child.getNext()) {
            collect(child, type, found);
        }
    }

    List<String> anchors() {
        IdGenerator ids = IdGenerator.builder().build();
        TextContentRenderer text = TextContentRenderer.builder().build();
        return nodes(Heading.class).stream()
                .map(heading -> ids.generateId(text.render(heading).strip()))
                .toList();
    }

    @Override
    public String toString() {
        return ROOT.relativize(file).toString();
    }
}
