package kafkalab.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import kafkalab.support.Deadline;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** The script in an empty checkout, with a PATH on which Java and Maven are missing or only pretend. */
@EnabledOnOs({OS.LINUX, OS.MAC})
@Isolated("A process forked while a script is open for writing makes that script 'busy'.")
class LabScriptTest {
    @TempDir
    private Path checkout;

    @BeforeEach
    void layOut() throws IOException {
        Files.copy(Path.of("../../lab"), checkout.resolve("lab"));
        Files.createFile(checkout.resolve("pom.xml"));
        Files.createDirectory(checkout.resolve("bin"));
        for (String tool : new String[] {"dirname", "grep", "sed"}) {
            install(tool, "PATH='" + System.getenv("PATH") + "' exec " + tool + " \"$@\"");
        }
    }

    @Test
    void aMissingJavaIsNamed() throws IOException {
        assertThat(refusal()).contains("Cannot run \"java\"", "JDK 17 or newer");
    }

    @Test
    void anOldJavaIsRefusedWithItsVersion() throws IOException {
        install("java", "echo 'openjdk full version \"1.8.0_402\"' >&2");

        assertThat(refusal()).contains("JDK 17 or newer", "is 1.8.0_402");
    }

    @Test
    void aJreIsRefusedForItsLackOfACompiler() throws IOException {
        install("java", "echo 'openjdk full version \"21.0.2\"'");

        assertThat(refusal()).contains("is a JRE");
    }

    @Test
    void aMissingOrOldMavenIsNamed() throws IOException {
        install("java", "echo 'openjdk full version \"25\"'; echo jdk.compiler@25");
        assertThat(refusal()).contains("Cannot find \"mvn\"");

        install("mvn", "echo 'Apache Maven 3.6.3 (cecedd3)'");
        assertThat(refusal()).contains("Maven 3.8 or newer", "is 3.6.3");
    }

    private void install(String name, String script) throws IOException {
        Path file = Files.writeString(checkout.resolve("bin").resolve(name), "#!/bin/sh\n" + script + "\n");
        assertThat(file.toFile().setExecutable(true)).isTrue();
    }

    private String refusal() throws IOException {
        ProcessBuilder script =
                new ProcessBuilder("/bin/sh", checkout.resolve("lab").toString(), "list");
        script.environment().clear();
        script.environment().put("PATH", checkout.resolve("bin").toString());
        Process process = Deadline.get("the script to end", script.start().onExit());
        String message = new String(process.getErrorStream().readAllBytes(), UTF_8);
        assertThat(process.exitValue()).isEqualTo(1);
        assertThat(message).hasLineCount(1);
        return message;
    }
}
