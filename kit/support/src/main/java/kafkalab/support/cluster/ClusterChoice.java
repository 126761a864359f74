package kafkalab.support.cluster;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import kafkalab.support.LabException;
import org.jspecify.annotations.Nullable;

/** Which cluster the user asked for. Making the choice checks their input; only {@link #open} starts or contacts it. */
public final class ClusterChoice {
    private static final Pattern ADDRESS = Pattern.compile("(?:\\w+://)?(?:[\\w.-]+|\\[[\\w:.%]+]):(\\d{1,5})");

    private final String description;
    private final Supplier<Cluster> opener;

    private ClusterChoice(String description, Supplier<Cluster> opener) {
        this.description = description;
        this.opener = opener;
    }

    public static ClusterChoice embedded() {
        return new ClusterChoice("an embedded broker", () -> {
            Cluster cluster = EmbeddedCluster.start();
            // The first question about a group creates __consumer_offsets, and whoever asks it backs off for 100 ms.
            var unused = cluster.admin().listConsumerGroupOffsets("lab-first-question");
            return cluster;
        });
    }

    public static ClusterChoice docker() {
        return new ClusterChoice("a broker in Docker", () -> DockerCluster.start());
    }

    public static ClusterChoice own(String addresses, @Nullable Path commandConfig) {
        String checked = Arrays.stream(addresses.split(",", -1))
                .map(address -> checked(address.strip()))
                .collect(Collectors.joining(","));
        Map<String, Object> settings = commandConfig == null ? Map.of() : ClientConfigFile.load(commandConfig);
        return new ClusterChoice("your cluster", () -> OwnCluster.connect(checked, settings));
    }

    /** The choice for tests: {@code -Dlab.cluster=docker} or {@code HOST:PORT}, and {@code -Dlab.command-config}. */
    public static ClusterChoice fromSystemProperties() {
        String choice = System.getProperty("lab.cluster", "").strip();
        String file = System.getProperty("lab.command-config");
        return switch (choice) {
            case "", "embedded" -> embedded();
            case "docker" -> docker();
            default -> own(choice, file == null ? null : Path.of(file));
        };
    }

    private static String checked(String address) {
        Matcher parts = ADDRESS.matcher(address);
        int port = parts.matches() ? Integer.parseInt(parts.group(1)) : 0;
        if (port < 1 || port > 65_535) {
            throw new LabException(
                    "\"" + address + "\" is not a broker's address. Write HOST:PORT, as in 127.0.0.1:9092.");
        }
        return address;
    }

    public Cluster open() {
        return opener.get();
    }

    public String description() {
        return description;
    }
}
