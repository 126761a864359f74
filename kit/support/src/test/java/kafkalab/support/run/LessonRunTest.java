package kafkalab.support.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import kafkalab.support.process.ChildJvm;
import kafkalab.support.process.TestFlags;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Whole runs, each in a JVM of its own, as a learner sees them. */
class LessonRunTest {
    private static final String ODD_NAME = "a b/Тест é";

    @TempDir
    Path temp;

    @TempDir
    Path home;

    @Test
    void aLessonRunsCalmlyOnAnAwkwardMachine() throws IOException {
        assumeTrue(
                Charset.forName(System.getProperty("sun.jnu.encoding"))
                        .newEncoder()
                        .canEncode(ODD_NAME),
                "in this locale Java cannot pass the folder's name to a child");
        Path oddTemp = Files.createDirectories(temp.resolve(ODD_NAME));
        Path report = Files.createDirectories(home.resolve(ODD_NAME)).resolve("report.html");
        List<String> flags = TestFlags.quickIn(
                oddTemp,
                "-Djdk.net.hosts.file=" + Files.writeString(home.resolve("hosts"), "::1 localhost\n"),
                "-Djava.net.preferIPv6Addresses=true",
                "-Dfile.encoding=US-ASCII",
                "-Dstdout.encoding=US-ASCII",
                "-Duser.language=de");

        try (ChildJvm lesson = ChildJvm.of(SampleLesson.class)
                .flags(flags)
                .start("read", "as-on-windows", "--report", report.toString())) {
            assertThat(lesson.awaitExit()).as("%s", lesson.lines()).isZero();
            assertThat(told(lesson))
                    .map(line -> line.replaceFirst(":\\d+\\.$", ":PORT."))
                    .containsExactly(
                            "Lesson 09: A sample",
                            "Running on an embedded broker at 127.0.0.1:PORT.",
                            "read: What happens?",
                            "=> Read caf\\u00e9\\u001b[2J in 1,234.5 steps.",
                            "as-on-windows: What happens?",
                            "Skipped: it makes the broker delete log files, and Windows cannot rename a file that is"
                                    + " open.",
                            "Report: " + report.toUri(),
                            SampleLesson.LAST_WORDS);
        }
        assertThat(Files.readString(report)).contains("1,234.5 steps", "key &quot;café", "Skipped: it makes");
        assertThat(oddTemp).isEmptyDirectory();
    }

    @Test
    void theBrokerStartsInTurkishAndNumbersLookTheSame() {
        List<String> flags = new ArrayList<>(TestFlags.quickIn(temp));
        flags.addAll(List.of("-Duser.language=tr", "-Duser.country=TR"));
        try (ChildJvm lesson = ChildJvm.of(SampleLesson.class).flags(flags).start("read")) {
            assertThat(lesson.awaitExit()).isZero();
            assertThat(told(lesson)).anyMatch(line -> line.contains("1,234.5 steps"));
        }
    }

    @Test
    void aFailureStopsTheLessonAndTheReportHoldsWhatCameBefore() throws IOException {
        try (ChildJvm lesson = start("read", "throw", "as-on-windows", "--report", report().toString())) {
            assertThat(lesson.awaitExit()).isOne();
            assertThat(told(lesson))
                    .contains("The run failed: java.lang.IllegalStateException: no luck")
                    .noneMatch(line -> line.startsWith("at ") || line.startsWith("as-on-windows"));
        }
        assertThat(Files.readString(report()))
                .containsSubsequence("One record", "So far so good.", "no luck", "Half done", "A crashed");
    }

    @Test
    void aFatalErrorInTheBrokerIsExplainedAndTheJvmLives() {
        try (ChildJvm lesson = start("break-disk")) {
            assertThat(lesson.awaitExit()).isOne();
            assertThat(lesson.awaitLine("The embedded broker stopped: ")).contains("log dirs", "have failed");
            Path log = Path.of(lesson.awaitLine("Kafka's log: "));
            assertThat(log).content().contains("lab-doomed");
            assertThat(told(lesson)).endsWith(SampleLesson.LAST_WORDS).noneMatch(line -> line.startsWith("at "));
            assertThat(temp.toFile().listFiles()).containsExactly(log.toFile());
        }
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Java cannot ask a process to stop there, only kill it")
    void ctrlCClosesConsumersAndLeavesNoChildOrFolder() {
        try (ChildJvm lesson = start("poll-for-ever", "--report", report().toString())) {
            ProcessHandle child = ProcessHandle.of(Long.parseLong(lesson.awaitLine("  polling beside ")))
                    .orElseThrow();

            lesson.handle().destroy(); // SIGTERM, which the JVM treats as it does Ctrl-C's SIGINT.
            lesson.awaitExit();

            assertThat(told(lesson)).contains("consumer closed").noneMatch(line -> line.contains("Exception"));
            assertThat(child.isAlive()).isFalse();
        }
        assertThat(temp).isEmptyDirectory();
        assertThat(report()).content().contains("The run was stopped here.");
    }

    @Test
    void anAddressWhereNothingListensGetsOneMessage() throws IOException {
        try (Socket held = new Socket()) {
            // Nobody else can have the port, and nobody listens on it.
            held.bind(new InetSocketAddress(InetAddress.getAllByName("127.0.0.1")[0], 0));
            String address = "127.0.0.1:" + held.getLocalPort();

            try (ChildJvm lesson = start("--bootstrap-server", address, "--report", report().toString())) {
                assertThat(lesson.awaitExit()).isOne();
                assertThat(told(lesson))
                        .filteredOn(line -> !line.matches("(Lesson 09|Report|Kafka's log): .*"))
                        .map(line -> line.replaceFirst("within \\d+ s", "within N s")) // 6, or more on a busy machine.
                        .containsExactly(
                                "No Kafka broker answered at " + address + " within N s. Check the address, and if"
                                        + " the cluster needs SASL or SSL, security.protocol in --command-config.",
                                SampleLesson.LAST_WORDS);
            }
        }
        assertThat(report()).content().contains("No Kafka broker answered");
    }

    @Test
    void aMissingTempFolderGetsOneLine() {
        Path missing = temp.resolve("missing");
        try (ChildJvm lesson = ChildJvm.of(SampleLesson.class)
                .flags(TestFlags.quickIn(missing))
                .start("read")) {
            assertThat(lesson.awaitExit()).isOne();
            assertThat(told(lesson))
                    .filteredOn(line -> !line.startsWith("WARNING: java.io.tmpdir")) // From JDK 20 on.
                    .containsExactly(
                            "Lesson 09: A sample",
                            "The temp folder " + missing + " does not exist. Create it, or name another with"
                                    + " -Djava.io.tmpdir=FOLDER in JAVA_TOOL_OPTIONS.",
                            SampleLesson.LAST_WORDS);
        }
    }

    private ChildJvm start(String... args) {
        return ChildJvm.of(SampleLesson.class).flags(TestFlags.quickIn(temp)).start(args);
    }

    private Path report() {
        return home.resolve("report.html");
    }

    /** The output without blank lines and progress, which comes and goes with the machine's load. */
    private static List<String> told(ChildJvm lesson) {
        return lesson.lines().stream()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.endsWith("..."))
                .toList();
    }
}
