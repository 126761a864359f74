package kafkalab.support.picture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import kafkalab.support.LabException;
import kafkalab.support.history.Event;
import kafkalab.support.history.History;

/** One HTML page that needs nothing else: each experiment's question, its result, and its histories as SVG. */
public final class Report {
    private final String title;
    private final List<Map<String, Object>> sections = new ArrayList<>();

    public Report(String title) {
        this.title = title;
    }

    public void add(String name, String question, List<String> result, List<History> histories) {
        List<Map<String, Object>> pictures = new ArrayList<>();
        for (History history : histories) {
            List<Event> events = history.events();
            if (!events.isEmpty()) {
                pictures.add(picture(history.title(), TimelineDrawing.of(events)));
            }
        }
        sections.add(Map.of(
                "name", name,
                "question", question,
                "result", String.join("\n", result),
                "hasPictures", !pictures.isEmpty(),
                "pictures", pictures));
    }

    private static Map<String, Object> picture(String caption, Drawing drawing) {
        return Map.of(
                "caption", caption,
                "height", drawing.height(),
                "boxes", drawing.boxes,
                "marks", drawing.marks,
                "texts", drawing.texts);
    }

    public void writeTo(Path file) {
        // An OutputStreamWriter replaces half a surrogate pair in a key. Files.newBufferedWriter would throw.
        try (Reader template =
                        new InputStreamReader(requireNonNull(Report.class.getResourceAsStream("report.html")), UTF_8);
                Writer page = new OutputStreamWriter(Files.newOutputStream(file), UTF_8)) {
            page.write(Mustache.compiler().compile(template).execute(Map.of("title", title, "sections", sections)));
        } catch (IOException e) {
            throw new LabException("Cannot write the report " + file + ": " + e, e);
        }
    }
}
