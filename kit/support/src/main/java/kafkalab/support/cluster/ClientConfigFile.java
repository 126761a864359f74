package kafkalab.support.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import kafkalab.support.LabException;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;

/** Client settings in a Java properties file in UTF-8, such as the one that {@code --command-config} names. */
public final class ClientConfigFile {
    /** Room for hundreds of inline certificates. */
    static final int MAX_BYTES = 1 << 20;

    private static final String NOT_UTF_8 = "it is not UTF-8 text. Save it as UTF-8";
    private static final String BACKSLASH = "a backslash starts an escape. Write paths with / or with \\\\";
    /** What is left of a Windows path once its single backslashes have been read as escapes. */
    private static final Pattern MANGLED_PATH = Pattern.compile("(?s)[A-Za-z]:[^\\\\/].*");

    private ClientConfigFile() {}

    /** Returns a changeable map. No error quotes the file, since it holds secrets. */
    public static Map<String, Object> load(Path file) {
        Properties properties = new Properties();
        try {
            properties.load(new StringReader(withoutInvisibles(read(file))));
        } catch (NoSuchFileException e) {
            throw refusal(file, "there is no such file");
        } catch (CharacterCodingException e) {
            throw refusal(file, NOT_UTF_8);
        } catch (IOException e) {
            throw refusal(file, Files.isDirectory(file) ? "it is a folder" : e.toString());
        } catch (IllegalArgumentException e) {
            throw refusal(file, BACKSLASH);
        }
        Map<String, Object> settings = new HashMap<>();
        properties.forEach((name, value) -> settings.put(name.toString(), value));
        refuseMisreadings(file, settings);
        return settings;
    }

    private static String read(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw refusal(file, "it is over 1 MiB, too large for client settings");
            }
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        }
    }

    /** Any text at all parses as properties, and the wrong kind would show only as a cluster that does not answer. */
    private static void refuseMisreadings(Path file, Map<String, Object> settings) {
        if (settings.keySet().stream().anyMatch(name -> name.contains("\0"))) {
            throw refusal(file, NOT_UTF_8);
        }
        if (!settings.isEmpty() && settings.keySet().stream().noneMatch(ClientConfigFile::isClientSetting)) {
            throw refusal(file, "it has no Kafka client setting. Write lines such as security.protocol=SASL_SSL");
        }
        settings.forEach((name, value) -> {
            if (name.endsWith(".location")
                    && MANGLED_PATH.matcher(value.toString()).matches()) {
                throw refusal(file, BACKSLASH);
            }
        });
    }

    static boolean isClientSetting(String name) {
        return ConsumerConfig.configNames().contains(name)
                || ProducerConfig.configNames().contains(name);
    }

    /**
     * A byte-order mark would hide the first name, a no-break space from a web page would become part of one, and a
     * space after a backslash would cut a JAAS line short.
     */
    private static String withoutInvisibles(String text) {
        return text.replaceFirst("^\uFEFF", "")
                .replace('\u00A0', ' ')
                .lines()
                .map(String::strip)
                .collect(Collectors.joining("\n"));
    }

    private static LabException refusal(Path file, String reason) {
        return new LabException("Cannot read the settings in " + file + ": " + reason + ".");
    }
}
