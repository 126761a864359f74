package kafkalab.support.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import kafkalab.support.LabException;
import kafkalab.support.history.History;

/** One HTML page that needs no other file and no network. All that it is given stays text. For one thread. */
public final class Report {
    private static final String DOCTYPE = "<!DOCTYPE html>";

    private final String title;
    private final List<Section> sections = new ArrayList<>();

    public Report(String title) {
        this.title = title;
    }

    /** Adds the lines as they are laid out, then a timeline of each history as it stands now. */
    public void add(String heading, List<String> lines, List<History> histories) {
        sections.add(Section.of(sections.size() + 1, heading, lines, histories));
    }

    /** Writes the page in UTF-8, over any file of that name. */
    public void write(Path file) {
        try {
            Files.writeString(file, ReportTemplate.render(title, sections));
        } catch (IOException e) {
            throw cannotWrite(file, e);
        }
    }

    /** Throws what {@link #write} would, or if it would replace some other kind of file. It changes nothing. */
    public static void requireWritable(Path file) {
        boolean existed = Files.exists(file, NOFOLLOW_LINKS);
        try {
            if (Files.isRegularFile(file) && Files.size(file) > 0 && !isWebPage(file)) {
                throw new IOException("that file exists, and is not a web page. Name another, such as report.html");
            }
            Files.newOutputStream(file, CREATE, APPEND).close();
            if (!existed) {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw cannotWrite(file, e);
        }
    }

    private static boolean isWebPage(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return file.toString().matches("(?is).*\\.html?")
                    || new String(in.readNBytes(DOCTYPE.length()), UTF_8).equals(DOCTYPE);
        }
    }

    private static LabException cannotWrite(Path file, IOException failure) {
        return new LabException("Cannot write the report to " + file + ": " + reason(file, failure) + ".", failure);
    }

    private static String reason(Path file, IOException failure) {
        if (Files.isDirectory(file)) {
            return "it is a folder. Name a file, such as " + file.resolve("report.html");
        }
        if (failure instanceof NoSuchFileException) {
            return "there is no folder " + file.toAbsolutePath().getParent();
        }
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        return String.valueOf(failure instanceof FileSystemException e ? e.getReason() : failure.getMessage());
    }
}
