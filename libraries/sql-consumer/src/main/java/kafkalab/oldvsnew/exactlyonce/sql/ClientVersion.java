package kafkalab.oldvsnew.exactlyonce.sql;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.KafkaConsumer;

/** An application's BOM can replace kafka-clients with an older one, which would start and then fail to close. */
final class ClientVersion {
    private static final int[] LEAST = {4, 1};
    private static final Pattern MAJOR_AND_MINOR = Pattern.compile("(\\d+)\\.(\\d+)");

    private ClientVersion() {}

    static void requireSupported() {
        Properties jar = new Properties();
        try (InputStream in = KafkaConsumer.class.getResourceAsStream("/kafka/kafka-version.properties")) {
            if (in != null) { // A shaded jar may lack it.
                jar.load(in);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read the version of kafka-clients", e);
        }
        requireSupported(jar.getProperty("version", ""));
    }

    static void requireSupported(String version) {
        Matcher parts = MAJOR_AND_MINOR.matcher(version);
        if (!parts.lookingAt()) {
            return;
        }
        int[] found = {Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2))};
        if (Arrays.compare(found, LEAST) < 0) {
            throw new IllegalStateException("SqlConsumer needs kafka-clients " + LEAST[0] + "." + LEAST[1]
                    + " or newer, and the class path has " + version + ". With Spring Boot, set kafka.version.");
        }
    }
}
