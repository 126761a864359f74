package kafkalab.support.process;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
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
                throw new LabException("Cannot create a folder in " + temp + ", the JVM's java.io.tmpdir: " + e, e);
            }
            sweep(temp);
        }
        return folder;
    }

    public static Path newFolder(String hint) {
        try {
            return Files.createTempDirectory(get(), hint + "-");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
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
            paths.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        } catch (IOException | UncheckedIOException ignored) {
            // Another run is sweeping it, or Windows holds a file open. A later run finishes the job.
        }
    }

    private static Path temp() {
        return Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
    }

    private static String prefix() {
        return "kafka-lab-" + ProcessHandle.current().pid() + "-";
    }
}
