package kafkalab.oldvsnew.experiments.bridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import kafkalab.scalaera.shared.JarList;
import kafkalab.support.LabException;
import kafkalab.support.junit.Claim;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OldClassPathTest {
    private static final String CLIENTS = "org/apache/kafka/kafka-clients/9.9.9/kafka-clients-9.9.9.jar";

    @TempDir
    Path temp;

    @Test
    @Claim("zk-stores-metadata")
    void neitherZooKeeperNorTheOldKafkaIsOnTheLessonsOwnClassPath() {
        ClassLoader loader = getClass().getClassLoader();

        assertThat(loader.getResource("kafka/server/KafkaRaftServer.class")).isNotNull();
        assertThat(List.of(
                        "org/apache/zookeeper/ZooKeeper", "kafka/server/KafkaServer", "org/slf4j/simple/SimpleLogger"))
                .allSatisfy(
                        name -> assertThat(loader.getResource(name + ".class")).isNull());
    }

    @Test
    void theLabCommandsFolderIsTheWholeClassPath() throws IOException {
        Path jar = create(temp.resolve("scala-era/kafka.jar"));
        create(temp.resolve("scala-era/notes.txt"));

        assertThat(OldClassPath.find(temp.toString(), temp.resolve("lib/kafka-clients.jar")))
                .containsExactly(jar);
    }

    @Test
    void otherwiseTheJarsComeFromTheRepositoryOfTodaysClient() throws IOException {
        Path repository = temp.resolve("my repository");
        List<Path> jars = JarList.read().stream().map(repository::resolve).toList();
        for (Path jar : jars) {
            create(jar);
        }

        assertThat(OldClassPath.find(null, repository.resolve(CLIENTS))).containsAll(jars);
        assertThat(OldClassPath.find(temp.toString(), repository.resolve(CLIENTS)))
                .containsAll(jars);
    }

    @Test
    void aMissingJarIsNamedWithTheCommandThatFetchesIt() {
        assertThatThrownBy(() -> OldClassPath.find(null, temp.resolve(CLIENTS)))
                .isInstanceOf(LabException.class)
                .hasMessageContainingAll(temp.resolve(JarList.read().get(0)).toString(), "mvn -pl 05-old-vs-new");
    }

    @Test
    void withNoFolderAndNoRepositoryItSaysHowToStartTheLesson() {
        assertThatThrownBy(() -> OldClassPath.find(null, temp.resolve("lib/kafka-clients.jar")))
                .isInstanceOf(LabException.class)
                .hasMessageContaining("./lab run 5");
    }

    @Test
    void anEmptyFolderIsRefused() throws IOException {
        Files.createDirectory(temp.resolve("scala-era"));

        assertThatThrownBy(() -> OldClassPath.find(temp.toString(), temp.resolve(CLIENTS)))
                .isInstanceOf(LabException.class)
                .hasMessageContaining("holds no jars");
    }

    private static Path create(Path file) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.createFile(file);
    }
}
