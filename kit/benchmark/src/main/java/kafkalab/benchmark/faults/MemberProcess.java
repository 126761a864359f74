package kafkalab.benchmark.faults;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import kafkalab.support.Deadline;
import kafkalab.support.LabException;
import kafkalab.support.history.Event;
import kafkalab.support.history.History;
import kafkalab.support.process.ChildJvm;

/** The parent's hold on one {@link MemberTask}. One thread calls it, while another reads the child's events. */
final class MemberProcess implements AutoCloseable {
    private static final String FINISHED = " " + Event.Kind.FINISHED + " ";

    final String name;
    private final History history;
    private final AtomicLong finished = new AtomicLong();
    private final ChildJvm process;

    MemberProcess(String name, List<String> args, History history) {
        this.name = name;
        this.history = history;
        process = ChildJvm.of(MemberTask.class)
                .linesTo(this::take)
                .start(Stream.concat(Stream.of(name), args.stream()).toArray(String[]::new));
    }

    private boolean take(String line) {
        if (line.contains(FINISHED)) {
            finished.incrementAndGet();
        }
        return history.accept(line);
    }

    long finished() {
        return finished.get();
    }

    /** A member that stops by itself fails the run: no fault here is a reason to. */
    void checkAlive() {
        if (!process.handle().isAlive()) {
            throw new LabException("Member " + name + " ended by itself, with exit code " + process.awaitExit()
                    + ". Its output:\n" + String.join("\n", process.lines()));
        }
    }

    void kill() {
        checkAlive();
        process.close();
        history.member(name).crashed();
    }

    void startLeaving() {
        checkAlive();
        process.send("leave");
    }

    void awaitLeft() {
        process.awaitLine(MemberTask.LEFT);
    }

    void freeze() {
        signal("STOP");
    }

    void resume() {
        signal("CONT");
    }

    /** Java has no call for these signals. */
    private void signal(String signal) {
        checkAlive();
        List<String> command =
                List.of("kill", "-s", signal, Long.toString(process.handle().pid()));
        try {
            Process kill = new ProcessBuilder(command).inheritIO().start();
            if (Deadline.get("the kill command", kill.onExit()).exitValue() != 0) {
                throw new LabException("Member " + name + " did not get SIG" + signal + ".");
            }
        } catch (IOException e) {
            throw new LabException("Freezing a member needs the kill command of Linux or macOS: " + e.getMessage(), e);
        }
    }

    @Override
    public void close() {
        process.close();
    }
}
