package kafkalab.support.cluster;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import kafkalab.support.LabException;

/** Client settings in a Java properties file in UTF-8, such as the one that {@code --command-config} names. */
public final class ClientConfigFile {
    /** Room for hundreds of inline certificates. */
    static final int MAX_BYTES = 1 << 20;

    private ClientConfigFile() {}

    /** Returns a changeable map. No error quotes the file, since it holds secrets. */
    public static Map<String, Object> load(Path file) {
        Properties properties = new Properties();
        try {
            if (Files.size(file) > MAX_BYTES) {
                throw refusal(file, "it is over 1 MiB, too large for client settings");
            }
            properties.load(new StringReader(withoutInvisibles(Files.readString(file))));
        } catch (NoSuchFileException e) {
            throw refusal(file, "there is no such file");
        } catch (CharacterCodingException e) {
            throw refusal(file, "it is not UTF-8 text. Save it as UTF-8");
        } catch (IOException e) {
            throw refusal(file, e.toString());
        } catch (IllegalArgumentException e) {
            throw refusal(file, "a backslash starts an escape. Write paths with / or with \\\\");
        }
        Map<String, Object> settings = new HashMap<>();
        properties.forEach((name, value) -> settings.put(name.toString(), value));
        return settings;
    }

    public static Path store(Map<String, Object> settings, Path file) {
        Properties properties = new Properties();
        settings.forEach((name, value) -> properties.setProperty(name, value.toString()));
        try (Writer writer = Files.newBufferedWriter(file)) {
            properties.store(writer, null);
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A byte-order mark would hide the first name, and a space after a backslash would cut a JAAS line short. */
    private static String withoutInvisibles(String text) {
        return text.replaceFirst("^\uFEFF", "").lines().map(String::strip).collect(Collectors.joining("\n"));
    }

    private static LabException refusal(Path file, String reason) {
        return new LabException("Cannot read the settings in " + file + ": " + reason + ".");
    }
}
