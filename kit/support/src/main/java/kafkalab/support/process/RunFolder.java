package kafkalab.support.process;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import kafkalab.support.LabException;
import org.jspecify.annotations.Nullable;

/**
 * This JVM's private temp folder, removed when the JVM ends. Its name holds the process id, so a later run can tell a
 * killed run's folder from a live one's, and sweep it. The class's monitor guards {@link #folder}.
 */
public final class RunFolder {
    private static final Pattern LEFTOVER = Pattern.compile("kafka-lab-(\\d{1,18})-\\d+(\\.log)?");
    private static final int LOGS_KEPT = 5;
    private static final long LEAST_FREE_BYTES = 1 << 20;
    private static final String OR_ANOTHER = ", or name another with -Djava.io.tmpdir=FOLDER in JAVA_TOOL_OPTIONS.";

    private static @Nullable Path folder;

    private RunFolder() {}

    public static synchronized Path get() {
        if (folder == null) {
            Path temp = temp();
            try {
                Path created = Files.createTempDirectory(temp, prefix());
                Shutdown.closeAtExit(() -> delete(created));
                folder = created;
            } catch (IOException e) {
                throw cannotCreateFolder(e);
            }
            sweep(temp);
        }
        return folder;
    }

    public static Path newFolder(String hint) {
        Path parent = get(); // First, since its sweep may make room.
        problem().ifPresent(problem -> {
            throw new LabException(problem);
        });
        try {
            return Files.createTempDirectory(parent, hint + "-");
        } catch (IOException e) {
            throw cannotCreateFolder(e);
        }
    }

    /** What is wrong with the temp folder now, if anything. A broker would report only the symptoms. */
    public static Optional<String> problem() {
        return problem(temp().toFile());
    }

    static Optional<String> problem(File temp) {
        String problem;
        if (!temp.isDirectory()) {
            problem = "does not exist. Create it";
        } else if (temp.getTotalSpace() > 0 && temp.getUsableSpace() < LEAST_FREE_BYTES) { // 0 means unknown.
            problem = "is full. Make room there";
        } else {
            return Optional.empty();
        }
        return Optional.of("The temp folder " + temp + " " + problem + OR_ANOTHER);
    }

    private static LabException cannotCreateFolder(IOException cause) {
        return new LabException(
                problem().orElse("Cannot write in the temp folder (" + cause + "). Fix that" + OR_ANOTHER), cause);
    }

    /** A file that outlives this run, for the log of a failure. Later runs keep only the newest few. */
    static Path newLastingLog() throws IOException {
        return Files.createTempFile(temp(), prefix(), ".log");
    }

    static void sweep(Path temp) {
        List<File> logs = new ArrayList<>();
        File[] entries = temp.toFile().listFiles();
        for (File entry : entries == null ? new File[0] : entries) {
            Matcher name = LEFTOVER.matcher(entry.getName());
            if (name.matches()
                    && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()) {
                if (name.group(2) == null) {
                    delete(entry.toPath());
                } else {
                    logs.add(entry);
                }
            }
        }
        logs.sort(Comparator.comparingLong(File::lastModified).reversed());
        logs.stream().skip(LOGS_KEPT).forEach(log -> delete(log.toPath()));
    }

    /** Deletes as much of a tree as it can, and follows no link. */
    public static void delete(Path tree) {
        try (Stream<Path> paths = Files.walk(tree)) {
            paths.sorted(Comparator.reverseOrder()).forEach(RunFolder::deleteOne);
        } catch (IOException | UncheckedIOException ignored) {
            // Another run is sweeping it, or Windows holds a file open. A later run finishes the job.
        }
    }

    private static void deleteOne(Path path) {
        File file = path.toFile();
        // From JDK 25 on, Windows keeps a read-only file, such as Kafka's metadata checkpoint.
        if (!file.delete() && Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS) && file.setWritable(true)) {
            file.delete();
        }
    }

    private static Path temp() {
        return Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
    }

    private static String prefix() {
        return "kafka-lab-" + ProcessHandle.current().pid() + "-";
    }
}
