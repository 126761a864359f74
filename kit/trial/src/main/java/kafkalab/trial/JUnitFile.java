package kafkalab.trial;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import kafkalab.support.LabException;
import kafkalab.support.console.Terminal;
import kafkalab.trial.Result.Status;

/** The results in the XML that CI servers read: one test case for each scenario. */
public final class JUnitFile {
    private static final String SUITE = "lab.trial";
    private static final int LONGEST_OPENING = 100;

    private JUnitFile() {}

    /** For before the trial, so that its minutes are not wasted. Only an earlier trial's file may be replaced. */
    public static void requireWritable(Path file) {
        Path folder = file.toAbsolutePath().getParent();
        if (Files.exists(file) && !isOfATrial(file)) {
            throw cannotWrite(file, "it exists, and is not a trial's. Name another, such as trial.xml");
        } else if (folder == null || !Files.isWritable(Files.exists(file) ? file : folder)) {
            throw cannotWrite(file, "its folder is missing, or may not be written to");
        }
    }

    private static boolean isOfATrial(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            String start = new String(in.readNBytes(LONGEST_OPENING), UTF_8);
            return start.isEmpty() || start.contains("<testsuite name=\"" + SUITE + "\"");
        } catch (IOException e) {
            return false;
        }
    }

    private static LabException cannotWrite(Path file, String reason) {
        return new LabException("Cannot write the JUnit file " + file + ": " + reason + ".");
    }

    public static void write(Path file, List<Result> results, Telling telling) {
        try (Writer text = Files.newBufferedWriter(file)) {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeStartElement("testsuite");
            xml.writeAttribute("name", SUITE);
            xml.writeAttribute("tests", Integer.toString(results.size()));
            xml.writeAttribute("failures", count(results, Status.FAILED));
            xml.writeAttribute("errors", count(results, Status.NOT_JUDGED));
            xml.writeAttribute("skipped", count(results, Status.SKIPPED));
            for (Result result : results) {
                writeCase(xml, result, telling);
            }
            xml.writeEndDocument();
            xml.close();
        } catch (IOException | XMLStreamException e) {
            throw cannotWrite(file, e.toString());
        }
    }

    private static void writeCase(XMLStreamWriter xml, Result result, Telling telling) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", SUITE);
        xml.writeAttribute("name", result.scenario().toString());
        xml.writeAttribute(
                "time",
                String.format(Locale.ROOT, "%.1f", (double) result.took().toMillis() / 1000));
        if (result.status() != Status.PASSED) {
            xml.writeStartElement(
                    switch (result.status()) {
                        case FAILED -> "failure";
                        case SKIPPED -> "skipped";
                        default -> "error";
                    });
            xml.writeAttribute("message", allowedInXml(result.summary()));
            xml.writeCharacters(telling.details(result).stream()
                    .map(JUnitFile::allowedInXml)
                    .collect(joining("\n")));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    /** XML has no way to write a control character, or these two. */
    private static String allowedInXml(String text) {
        return Terminal.printable(text, UTF_8).replaceAll("[\\x{FFFE}\\x{FFFF}]", "?");
    }

    private static String count(List<Result> results, Status status) {
        return Long.toString(
                results.stream().filter(result -> result.status() == status).count());
    }
}
