package kafkalab.oldvsnew.experiments.bridge;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import kafkalab.scalaera.shared.JarList;
import kafkalab.support.LabException;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the jars of Kafka 1.1.1 and ZooKeeper. The {@code lab} command has them in a folder. Under Maven or an IDE they
 * are in the local repository, because the scala-era module depends on them.
 */
public final class OldClassPath {
    private static final Path CLIENTS_IN_REPOSITORY = Path.of("org", "apache", "kafka", "kafka-clients");

    private OldClassPath() {}

    public static List<Path> find() {
        return find(System.getProperty("lab.home"), locationOf(KafkaConsumer.class));
    }

    static List<Path> find(@Nullable String labHome, Path todaysClients) {
        if (labHome != null && Files.isDirectory(Path.of(labHome, "scala-era"))) {
            return jarsIn(Path.of(labHome, "scala-era"));
        }
        Path repository = repositoryOf(todaysClients);
        List<Path> entries = new ArrayList<>(List.of(locationOf(JarList.class), locationOf(LabException.class)));
        for (String name : JarList.read()) {
            Path jar = repository.resolve(name);
            if (!Files.isRegularFile(jar)) {
                throw new LabException("Kafka 1.1.1 needs " + jar + ", which is missing. Reload the Maven project in"
                        + " your IDE, or run: mvn -pl 05-old-vs-new -am compile");
            }
            entries.add(jar);
        }
        return entries;
    }

    /** Settings can put the local repository anywhere, but today's kafka-clients was loaded from it. */
    private static Path repositoryOf(Path clients) {
        for (Path folder = clients; folder != null; folder = folder.getParent()) {
            if (clients.startsWith(folder.resolve(CLIENTS_IN_REPOSITORY))) {
                return folder;
            }
        }
        throw new LabException("Cannot find Kafka 1.1.1: " + clients + " is not in a Maven repository, and the system"
                + " property lab.home names no folder that holds scala-era/. Start the lesson with: ./lab run 5");
    }

    private static List<Path> jarsIn(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            List<Path> jars = files.filter(file -> file.toString().endsWith(".jar"))
                    .sorted()
                    .toList();
            if (jars.isEmpty()) {
                throw new LabException(
                        "Cannot find Kafka 1.1.1: " + folder + " holds no jars. Build or unpack the lab again.");
            }
            return jars;
        } catch (IOException e) {
            throw new LabException("Cannot list " + folder + ": " + e, e);
        }
    }

    private static Path locationOf(Class<?> type) {
        try {
            return Path.of(
                    type.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException e) {
            throw new LabException("Cannot tell where " + type.getName() + " was loaded from: " + e, e);
        }
    }
}
