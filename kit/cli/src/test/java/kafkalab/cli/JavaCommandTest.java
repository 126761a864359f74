package kafkalab.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import kafkalab.cli.manual.Page;
import kafkalab.support.process.ChildJvm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class JavaCommandTest {
    @TempDir
    private Path folder;

    @Test
    void aProgramGetsItsArgumentsAndTheLibrariesAndOutlivesItsMainMethod() throws IOException {
        Path file = Files.writeString(folder.resolve("Copy.java"), """
                public class Original {
                    public static void main(String[] args) {
                        new Thread(() -> {
                            java.util.concurrent.locks.LockSupport.parkNanos(300_000_000);
                            System.out.println(args[0] + " " + kafkalab.pool.Ordering.KEY);
                        }).start();
                    }
                }
                """);

        try (ChildJvm lab = ChildJvm.of(LabCommand.class).start("java", file.toString(), "--help")) {
            assertThat(lab.awaitExit()).isZero();
            assertThat(lab.lines()).contains("--help KEY");
        }
    }

    @Test
    void aMistakeIsToldWithItsLine() throws IOException {
        Path file = Files.writeString(folder.resolve("Broken.java"), "class Broken {\n  int n = \"one\";\n}");

        assertThatThrownBy(() -> SourceProgram.compile(file)).hasMessageContaining("Broken.java:2");
    }

    @Test
    void aFileWithNoMainMethodIsToldSo() throws IOException {
        Path file = Files.writeString(folder.resolve("Empty.java"), "class Empty {}");

        assertThatThrownBy(() -> SourceProgram.compile(file).mainMethod()).hasMessageContaining("has no method");
    }

    @ParameterizedTest
    @MethodSource
    void everyExampleCompiles(Path example) {
        assertThat(SourceProgram.compile(example).mainMethod()).isNotNull();
    }

    static Stream<Path> everyExampleCompiles() {
        return Stream.of("java/Starter", "java/Right", "spring/QuickStart", "spring/Right", "lab/LabConsumers")
                .map(name -> Page.ROOT.resolve("kit/trial/examples/" + name + ".java"));
    }
}
