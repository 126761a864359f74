package kafkalab.support.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import kafkalab.support.console.Terminal;

/** Fills in the templates. The engine escapes every value, and no Java code writes markup. */
final class ReportTemplate {
    private ReportTemplate() {}

    static String render(String title, List<Section> sections) throws IOException {
        try (Reader page = template("page.html")) {
            return Mustache.compiler()
                    .emptyStringIsFalse(true)
                    .withFormatter(value -> Terminal.printable(value.toString(), UTF_8))
                    .withLoader(ReportTemplate::template)
                    .compile(page)
                    .execute(Map.of(
                            "title",
                            title,
                            "sections",
                            sections,
                            "contents",
                            sections.size() > 1,
                            "nonce",
                            UUID.randomUUID()));
        }
    }

    private static Reader template(String name) {
        return new InputStreamReader(
                Objects.requireNonNull(ReportTemplate.class.getResourceAsStream(name), name), UTF_8);
    }
}
