package kafkalab.benchmark.faults;

import java.util.concurrent.atomic.AtomicLong;
import kafkalab.support.LabException;
import kafkalab.support.history.Event;
import kafkalab.support.history.History;
import kafkalab.support.network.CuttableNetwork;
import kafkalab.support.process.ChildJvm;
import kafkalab.trial.faults.ProcessTree;

/** The parent's hold on one {@link MemberTask}. One thread calls it, while another reads the child's events. */
final class MemberProcess implements AutoCloseable {
    private static final String FINISHED = " " + Event.Kind.FINISHED + " ";

    final String name;
    private final History history;
    private final AtomicLong finished = new AtomicLong();
    private final CuttableNetwork network;
    private final ChildJvm process;
    private final ProcessTree tree;

    MemberProcess(String name, String brokers, Scenario scenario, Names names, History history) {
        this.name = name;
        this.history = history;
        network = CuttableNetwork.to(brokers);
        process = ChildJvm.of(new MemberTask(name, network.bootstrapServers(), scenario.step(), scenario.mode(), names))
                .linesTo(this::take)
                .start();
        tree = new ProcessTree(process.handle());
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
        tree.kill();
        process.awaitExit();
        history.member(name).crashed();
    }

    void tell(Instruction instruction) {
        checkAlive();
        process.send(instruction.name());
    }

    void awaitLeft() {
        process.awaitLine(MemberTask.LEFT);
    }

    void whileFrozen(Runnable meanwhile) {
        checkAlive();
        tree.freeze();
        meanwhile.run();
        tree.resume();
    }

    CutOff whileCutOff(Runnable meanwhile) {
        network.silence();
        long from = System.nanoTime();
        meanwhile.run();
        long until = System.nanoTime();
        network.restore();
        return new CutOff(name, from, until);
    }

    @Override
    public void close() {
        process.close();
        network.close();
    }
}
