package kafkalab.trial.faults;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import kafkalab.support.Deadline;
import kafkalab.support.LabException;
import kafkalab.support.process.Cleanup;

/**
 * A process with all that it has started, so that a signal reaches the consumer behind a wrapper such as {@code npm}.
 * Its monitor guards {@link #known}.
 */
public final class ProcessTree {
    /** Windows can kill a process, but has no SIGTERM and no SIGSTOP. */
    public static final boolean HAS_SIGNALS = !System.getProperty("os.name", "").startsWith("Windows");

    private final ProcessHandle root;
    /** Parents first. A process whose parent has ended is nobody's descendant, so it must be remembered. */
    private final Set<ProcessHandle> known = new LinkedHashSet<>();

    public ProcessTree(ProcessHandle root) {
        this.root = root;
        known.add(root);
    }

    /** Looks for new descendants. Call it now and then if a parent may end before its children. */
    public synchronized void watch() {
        known.removeIf(process -> !process.isAlive());
        Set<ProcessHandle> covered = new LinkedHashSet<>();
        for (ProcessHandle process : known) {
            if (covered.add(process)) {
                process.descendants().forEach(covered::add);
            }
        }
        known.addAll(covered);
    }

    /** An orphan that has ended counts as alive where nothing collects it, as in a container. But it has no command. */
    public synchronized boolean isRunning() {
        return root.isAlive()
                || known.stream()
                        .anyMatch(process ->
                                process.isAlive() && process.info().command().isPresent());
    }

    /** SIGTERM, once to each process. */
    public synchronized void terminate() {
        watch();
        known.forEach(ProcessHandle::destroy);
    }

    /** SIGSTOP, which is what a long garbage collection or a suspended machine looks like from outside. */
    public synchronized void freeze() {
        signalEach("STOP");
    }

    public synchronized void resume() {
        signalEach("CONT");
    }

    /** SIGKILL. If the root leads a process group, that reaches even the orphans that were never seen. */
    public synchronized void kill() {
        Cleanup.despiteInterrupt(() -> {
            watch();
            if (HAS_SIGNALS) {
                send("KILL", List.of("-" + root.pid()));
            }
            Deadline.until("process " + root.pid() + " and its descendants to die", () -> {
                watch();
                known.forEach(ProcessHandle::destroyForcibly);
                return !isRunning();
            });
        });
    }

    private void signalEach(String signal) {
        watch();
        send(signal, known.stream().map(each -> Long.toString(each.pid())).toList());
    }

    /** Java has no call for these. The shell's own kill is there even where the program of that name is not. */
    private static void send(String signal, List<String> targets) {
        List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", "kill -s \"$0\" -- \"$@\"", signal));
        command.addAll(targets);
        try {
            // It complains of a target that has just ended, which is no failure.
            Process kill =
                    new ProcessBuilder(command).redirectError(Redirect.DISCARD).start();
            Deadline.get("SIG" + signal + " to be sent", kill.onExit());
        } catch (IOException e) {
            throw new LabException("Cannot send SIG" + signal + ": " + e.getMessage(), e);
        }
    }
}
