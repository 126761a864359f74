package kafkalab.support.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import kafkalab.support.Deadline;
import kafkalab.support.LabException;
import org.jspecify.annotations.Nullable;

/**
 * Another JVM, for what one process cannot show: a real kill, or another class path. Parent and child talk in lines of
 * UTF-8. A child that runs a {@link ChildTask} ends with its parent, even if the parent is killed. One thread
 * calls {@link #awaitLine}; any thread may call the rest.
 */
public final class ChildJvm implements AutoCloseable {
    /** For a child that lives for seconds. Leave them out when the child is to be timed. */
    public static final List<String> QUICK_START = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

    private final String name;
    private final Path temp = RunFolder.newFolder("child");
    private final Process process;
    private final Thread reader;
    private final ChildOutput output = new ChildOutput();

    /** What to run, and how. */
    public static final class Builder {
        private final String mainClass;
        private final @Nullable ChildTask task;
        private String classPath = System.getProperty("java.class.path");
        private List<String> flags = QUICK_START;
        private LineTaker taker = line -> false;

        private Builder(String mainClass, @Nullable ChildTask task) {
            this.task = task;
            this.mainClass = mainClass;
        }

        public Builder classPath(String entries) {
            classPath = entries;
            return this;
        }

        /** Replaces {@link #QUICK_START}. */
        public Builder flags(List<String> jvmFlags) {
            flags = jvmFlags;
            return this;
        }

        /** Offers each line to the taker first, as in {@code linesTo(history::accept)}. */
        public Builder linesTo(LineTaker lineTaker) {
            taker = lineTaker;
            return this;
        }

        public ChildJvm start(String... args) {
            return new ChildJvm(this, List.of(args));
        }
    }

    /** Sees the child's lines as they come, on the reader thread. */
    public interface LineTaker {
        /** Returns true if the line is dealt with, and need not be kept. */
        boolean take(String line);
    }

    public static Builder of(ChildTask task) {
        return new Builder(ChildTaskMain.class.getName(), task);
    }

    /** For a program with a command line of its own. It must call {@link #followParent}. */
    public static Builder of(Class<?> mainClass) {
        return of(mainClass.getName());
    }

    public static Builder of(String mainClass) {
        return new Builder(mainClass, null);
    }

    private ChildJvm(Builder plan, List<String> args) {
        name = (plan.task == null ? plan.mainClass : plan.task.getClass().getName()).replaceAll(".*[.$]", "");
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        // A killed child cannot tidy up, so it writes only inside the parent's folder.
        command.addAll(List.of("-Djava.io.tmpdir=" + temp, "-XX:-UsePerfData"));
        // Not inherited, since an IDE may have given this JVM no flags. It silences a warning of JDK 24 and later.
        command.add("-Dsun.misc.unsafe.memory.access=allow");
        command.addAll(List.of("-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8"));
        command.addAll(inheritedFlags());
        command.addAll(plan.flags);
        command.add(plan.mainClass);
        if (plan.task != null) {
            command.add(ChildTaskMain.write(plan.task, temp.resolve("task")).toString());
        }
        command.addAll(args);
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().put("CLASSPATH", plan.classPath);
        try {
            process = builder.start();
        } catch (IOException e) {
            throw new LabException("Cannot start a JVM for " + name + ": " + e.getMessage(), e);
        }
        LineTaker taker = plan.taker;
        reader = daemon("lab-child-" + process.pid(), () -> readOutput(taker));
        Shutdown.closeAtExit(this);
    }

    /** The class-data archive that the {@code lab} script gave this JVM, and what it silenced. */
    private static List<String> inheritedFlags() {
        return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(flag -> flag.matches("-XX:SharedArchiveFile=.*|-Xlog:disable|--enable-native-access=.*"))
                .toList();
    }

    /** For the child's main: hands it each line from the parent, on another thread, and halts when the parent goes. */
    public static void followParent(Consumer<String> commands) {
        daemon("lab-parent", () -> {
            try {
                new BufferedReader(new InputStreamReader(System.in, UTF_8))
                        .lines()
                        .forEach(commands);
            } catch (RuntimeException e) {
                e.printStackTrace(System.out);
            } finally {
                Runtime.getRuntime().halt(1);
            }
        });
    }

    public void send(String line) {
        new PrintStream(process.getOutputStream(), true, UTF_8).println(line);
    }

    /** Skips ahead to the next line that starts with the prefix, and returns the rest of it. */
    public String awaitLine(String prefix) {
        return awaitLine(prefix, Deadline.DEFAULT);
    }

    public String awaitLine(String prefix, Duration limit) {
        String what = "the line \"" + prefix + "\" from " + name;
        for (Deadline deadline = Deadline.waitingFor(what, limit); ; deadline.check()) {
            Deadline.until(what, limit, () -> output.hasUnread() || !reader.isAlive());
            String line = output.nextUnread();
            if (line == null) {
                throw new LabException(name + " ended with exit code " + awaitExit() + " before it printed \"" + prefix
                        + "\". Its output:\n" + String.join("\n", lines()));
            }
            if (line.startsWith(prefix)) {
                return line.substring(prefix.length());
            }
        }
    }

    /** The lines that no {@link LineTaker} took, from standard output and standard error. Of a flood, the newest. */
    public List<String> lines() {
        return output.lines();
    }

    /** Waits for the child to end and for its last line to be read, and returns its exit code. */
    public int awaitExit() {
        Deadline.until(name + " to end", () -> !process.isAlive() && !reader.isAlive());
        return process.exitValue();
    }

    public ProcessHandle handle() {
        return process.toHandle();
    }

    /** Kills the child with no warning: no hook, finally block or close runs. All that it printed is still read. */
    public void kill() {
        // Process.destroyForcibly would also close the pipe, and lose the lines still in it.
        process.toHandle().destroyForcibly();
        awaitExit();
    }

    @Override
    public void close() {
        Cleanup.despiteInterrupt(() -> {
            kill();
            process.destroy();
            RunFolder.delete(temp);
            Shutdown.forget(this);
        });
    }

    private void readOutput(LineTaker taker) {
        try (BufferedReader printed = process.inputReader(UTF_8)) {
            ChildOutput.split(printed, line -> {
                if (!taker.take(line)) {
                    output.add(line);
                }
            });
        } catch (IOException | UncheckedIOException e) {
            output.add("The output of " + name + " broke off: " + e);
        }
    }

    private static Thread daemon(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
