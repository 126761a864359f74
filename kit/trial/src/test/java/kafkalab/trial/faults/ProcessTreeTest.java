package kafkalab.trial.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import kafkalab.support.Deadline;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Each script prints the id of a process that it starts. Linux says what state that is in. */
@EnabledOnOs(OS.LINUX)
class ProcessTreeTest {
    private static final String WRAPPER = "sleep 600 & echo $!; wait";

    @Test
    void aFreezeAndAKillReachTheProcessBehindAWrapper() throws IOException {
        Process wrapper = new ProcessBuilder("sh", "-c", WRAPPER).start();
        long child = printedId(wrapper);
        ProcessTree tree = new ProcessTree(wrapper.toHandle());
        try {
            tree.freeze();
            Deadline.until("the child to stop", () -> stateOf(child) == 'T');
            tree.resume();
            Deadline.until("the child to go on", () -> stateOf(child) == 'S');
        } finally {
            tree.kill();
        }

        assertThat(tree.isRunning()).isFalse();
        awaitDeath(child);
    }

    @Test
    void theTreeRunsForAsLongAsAChildOutlivesItsWrapper() throws IOException {
        Process wrapper =
                new ProcessBuilder("sh", "-c", "sh -c 'trap \"\" TERM; echo $$; exec sleep 600' & wait").start();
        long child = printedId(wrapper);
        ProcessTree tree = new ProcessTree(wrapper.toHandle());
        try {
            tree.terminate();
            Deadline.get("the wrapper to end", wrapper.onExit());
            Deadline.until("the orphan to be seen", tree::isRunning);
        } finally {
            tree.kill();
        }

        awaitDeath(child);
    }

    @Test
    void aKillReachesAnOrphanThatWasNeverSeenIfTheRootLedAProcessGroup() throws IOException {
        Process wrapper = new ProcessBuilder("setsid", "sh", "-c", "sleep 600 & echo $!").start();
        long orphan = printedId(wrapper);
        Deadline.get("the wrapper to end", wrapper.onExit());

        new ProcessTree(wrapper.toHandle()).kill();

        awaitDeath(orphan);
    }

    private static long printedId(Process process) throws IOException {
        try (BufferedReader output = process.inputReader(UTF_8)) {
            return Long.parseLong(output.readLine());
        }
    }

    private static void awaitDeath(long pid) {
        Deadline.until("process " + pid + " to die", () -> stateOf(pid) == 'Z');
    }

    /** Z for one that has ended, whether or not it has been collected. */
    private static char stateOf(long pid) {
        try {
            String stat = Files.readString(Path.of("/proc/" + pid + "/stat"));
            return stat.charAt(stat.lastIndexOf(')') + 2);
        } catch (IOException gone) {
            return 'Z';
        }
    }
}
