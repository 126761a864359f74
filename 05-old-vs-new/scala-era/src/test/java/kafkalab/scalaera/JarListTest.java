package kafkalab.scalaera;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import kafkalab.scalaera.shared.JarList;
import org.junit.jupiter.api.Test;

class JarListTest {
    /** What tests, the compiler and IDEs add to the class path, and the lab's own modules. */
    private static final Pattern NOT_A_LIBRARY = Pattern.compile(
            "/(org/(junit|opentest4j|apiguardian|assertj|jspecify|apache/maven)|net/bytebuddy|com/google|kafkalab)/");

    @Test
    void theListNamesExactlyTheLibrariesThatThePomBrings() {
        List<String> classPath = Arrays.stream(
                        System.getProperty("java.class.path").split(File.pathSeparator))
                .map(entry -> entry.replace(File.separatorChar, '/'))
                .toList();
        String kafka = classPath.stream()
                .filter(entry -> entry.contains("/org/apache/kafka/"))
                .findFirst()
                .orElseThrow();
        String repository = kafka.substring(0, kafka.lastIndexOf("/org/apache/kafka/"));

        List<String> libraries = classPath.stream()
                .filter(entry -> entry.startsWith(repository + "/"))
                .map(entry -> entry.substring(repository.length()))
                .filter(jar -> !NOT_A_LIBRARY.matcher(jar).lookingAt())
                .map(jar -> jar.substring(1))
                .toList();

        assertThat(JarList.read()).as("the lines of jars.txt").containsExactlyInAnyOrderElementsOf(libraries);
    }
}
