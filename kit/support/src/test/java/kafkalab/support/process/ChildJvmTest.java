package kafkalab.support.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import kafkalab.support.Deadline;
import kafkalab.support.LabException;
import org.junit.jupiter.api.Test;

class ChildJvmTest {
    /** Obeys one command a line, and says back any other. */
    static final class Child {
        public static void main(String[] args) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook ran")));
            ChildJvm.followParent(Child::obey);
            Deadline.pause(Duration.ofMinutes(2));
        }

        private static void obey(String command) {
            switch (command) {
                case "count" -> IntStream.range(0, 1_000).forEach(n -> System.out.println("number " + n));
                case "fail" -> throw new IllegalStateException("no luck");
                case "temp" -> System.out.println("temp " + RunFolder.get());
                default -> {}
            }
            System.out.println("did " + command);
        }
    }

    @Test
    void linesGoBothWaysAndAKillRunsNoHookAndLeavesNoFiles() {
        List<String> taken = new CopyOnWriteArrayList<>();
        ChildJvm child = ChildJvm.of(Child.class)
                .linesTo(line -> line.startsWith("number") && taken.add(line))
                .start();
        Path temp;
        try (child) {
            child.send("temp");
            temp = Path.of(child.awaitLine("temp "));
            child.send("count");
            child.send("say Тест é");
            assertThat(child.awaitLine("did say ")).isEqualTo("Тест é");
            assertThat(temp).isDirectory();
        }

        assertThat(child.handle().isAlive()).isFalse();
        assertThat(taken).hasSize(1_000);
        assertThat(child.lines()).contains("did count").doesNotContain("number 0", "hook ran");
        assertThat(temp).doesNotExist();
    }

    @Test
    void aChildThatEndsEarlyIsReportedWithItsOutput() {
        try (ChildJvm child = ChildJvm.of(Child.class).start()) {
            child.send("fail");

            assertThatExceptionOfType(LabException.class)
                    .isThrownBy(() -> child.awaitLine("ready"))
                    .withMessageContainingAll("Child ended with exit code 1 before it printed \"ready\"", "no luck");
        }
    }

    /** Starts a child of its own, and waits to be killed. */
    static final class Parent {
        public static void main(String[] args) {
            ChildJvm child = ChildJvm.of(Child.class).start();
            child.send("start");
            child.awaitLine("did start");
            System.out.println("child " + child.handle().pid());
            Child.main(args);
        }
    }

    @Test
    void aChildEndsWhenItsParentIsKilled() {
        try (ChildJvm parent = ChildJvm.of(Parent.class).start()) {
            ProcessHandle child =
                    ProcessHandle.of(Long.parseLong(parent.awaitLine("child "))).orElseThrow();
            assertThat(child.info().command()).isPresent();

            parent.kill();

            // An orphan that has ended counts as alive until somebody reaps it, but it has no command any more.
            Deadline.until("the orphan to end", () -> child.info().command().isEmpty());
        }
    }
}
