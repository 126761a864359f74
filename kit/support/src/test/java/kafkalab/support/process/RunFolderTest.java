package kafkalab.support.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import kafkalab.support.Deadline;
import kafkalab.support.cluster.EmbeddedCluster;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class RunFolderTest {
    private static final String OF_A_DEAD_RUN = "kafka-lab-999999999999-";

    @TempDir
    Path temp;

    /** A run that makes a folder, and then ends as it is told. */
    static final class Run {
        public static void main(String[] args) {
            System.out.println("folder " + RunFolder.newFolder("data").getParent());
            if (args[0].equals("stay")) {
                ChildJvm.followParent(line -> {});
                Deadline.pause(Duration.ofMinutes(2));
            } else if (args[0].equals("fail")) {
                EmbeddedCluster.start(Map.of("num.partitions", "many")).close();
            }
        }
    }

    @Test
    void fiveRunsAFailedStartAndAKillLeaveOnlyTheFolderOfTheLiveRun() {
        try (ChildJvm live = start("stay");
                ChildJvm killed = start("stay")) {
            Path ofLive = Path.of(live.awaitLine("folder "));
            Path ofKilled = Path.of(killed.awaitLine("folder "));
            killed.kill();
            assertThat(ofKilled).isNotEmptyDirectory();

            for (int run = 0; run < 5; run++) {
                try (ChildJvm ordinary = start("end")) {
                    assertThat(ordinary.awaitExit()).isZero();
                }
            }
            try (ChildJvm failed = start("fail")) {
                assertThat(failed.awaitExit()).isOne();
                assertThat(String.join("\n", failed.lines()))
                        .contains("The embedded broker did not start", "num.partitions");
            }

            assertThat(temp.toFile().listFiles()).containsExactly(ofLive.toFile());
            assertThat(ofLive).isNotEmptyDirectory();
        }
    }

    @Test
    void aSweepKeepsTheNewestFiveLogsAndOtherPeoplesFiles() throws IOException {
        List<Path> logs = new ArrayList<>();
        for (int day = 0; day < 7; day++) {
            Path log = Files.createFile(temp.resolve(OF_A_DEAD_RUN + day + ".log"));
            logs.add(Files.setLastModifiedTime(
                    log, FileTime.fromMillis(Duration.ofDays(day + 1).toMillis())));
        }
        Path notes = Files.createDirectory(temp.resolve("kafka-lab-notes"));

        RunFolder.sweep(temp);

        assertThat(logs).filteredOn(Files::exists).isEqualTo(logs.subList(2, 7));
        assertThat(notes).exists();
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "a link needs an administrator there")
    void aSweepFollowsNoLink() throws IOException {
        Path kept = Files.createFile(Files.createDirectory(temp.resolve("work")).resolve("notes.txt"));
        Path dead = Files.createDirectory(temp.resolve(OF_A_DEAD_RUN + 1));
        Files.createSymbolicLink(dead.resolve("link"), kept.getParent());
        Files.createSymbolicLink(temp.resolve(OF_A_DEAD_RUN + 2), kept.getParent());

        RunFolder.sweep(temp);
        RunFolder.delete(dead); // Cleanup that cannot be done fails no run.

        assertThat(dead).doesNotExist();
        assertThat(kept).exists();
    }

    @Test
    void aFullTempFolderIsCalledFull() {
        File full = new File(temp.toString()) {
            @Override
            public long getUsableSpace() {
                return 4096;
            }
        };

        assertThat(RunFolder.problem(full)).get().asString().startsWith("The temp folder " + temp + " is full.");
        assertThat(RunFolder.problem(temp.toFile())).isEmpty();
    }

    /** Only Windows can fail this, from JDK 25 on. Kafka makes its metadata checkpoints read-only. */
    @Test
    void aReadOnlyFileGoesToo() throws IOException {
        Path folder = Files.createDirectory(temp.resolve("data"));
        assertThat(Files.createFile(folder.resolve("bootstrap.checkpoint"))
                        .toFile()
                        .setReadOnly())
                .isTrue();

        RunFolder.delete(folder);

        assertThat(folder).doesNotExist();
    }

    private ChildJvm start(String ending) {
        return ChildJvm.of(Run.class).flags(TestFlags.quickIn(temp)).start(ending);
    }
}
