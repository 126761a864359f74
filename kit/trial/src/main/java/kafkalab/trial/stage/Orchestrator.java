package kafkalab.trial.stage;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Starts the user's command, and starts it again when it ends, as Kubernetes or systemd would. For one thread. */
public final class Orchestrator implements AutoCloseable {
    /** The exit codes of a shell, or of setsid, that could not run what it was given. */
    private static final Set<Integer> NOT_RUNNABLE = Set.of(126, 127);

    private final Candidate candidate;
    private final String broker;
    private final Service service;
    private final Ledger ledger;
    private final GroupWatch group;
    private final OutputTail output = new OutputTail();
    private final List<Instance> running = new ArrayList<>();
    private final Set<Instance> stopping = new HashSet<>();
    private int started;
    private int exits;
    private long lastStart;

    Orchestrator(Candidate candidate, String broker, Service service, Ledger ledger, GroupWatch group) {
        this.candidate = candidate;
        this.broker = broker;
        this.service = service;
        this.ledger = ledger;
        this.group = group;
    }

    /** Starts one more, in the lowest place that is free. */
    public Instance start() {
        int number = 1;
        while (isTaken(number)) {
            number++;
        }
        String name = (char) ('A' + started % 26) + (started < 26 ? "" : Integer.toString(started / 26 + 1));
        started++;
        ledger.note("the lab starts " + name);
        Instance instance = new Instance(name, number, candidate, broker, service, output);
        running.add(instance);
        lastStart = System.nanoTime();
        return instance;
    }

    private boolean isTaken(int number) {
        return running.stream().anyMatch(instance -> instance.number() == number);
    }

    /** The one whose request the service holds, or else the oldest. */
    public Instance busiest() {
        String held = service.heldMember().orElse("");
        return running.stream()
                .filter(instance -> instance.name().equals(held))
                .findFirst()
                .orElse(running.get(0));
    }

    public boolean isRunning(Instance instance) {
        return running.contains(instance);
    }

    /** Sends SIGTERM. The instance is not started again when it ends: {@link #remove} it then. */
    public void terminate(Instance instance) {
        ledger.note("the lab sends SIGTERM to " + instance.name());
        stopping.add(instance);
        instance.tree().terminate();
    }

    /** Sends SIGKILL to what is left of it. */
    public void remove(Instance instance) {
        if (instance.tree().isRunning()) {
            ledger.note("the lab sends SIGKILL to " + instance.name());
        } else {
            ledger.note(instance.name() + " ends");
        }
        bury(instance);
    }

    /** Kills all but the oldest. */
    public void keepOne() {
        List.copyOf(running.subList(1, running.size())).forEach(this::remove);
        group.evictEveryMember();
    }

    private void bury(Instance instance) {
        instance.close();
        instance.awaitLastOutput();
        ledger.killed(instance.name());
        running.remove(instance);
        stopping.remove(instance);
    }

    void supervise() {
        for (Instance instance : List.copyOf(running)) {
            instance.tree().watch();
            if (instance.hasExited() && !stopping.contains(instance)) {
                ledger.note(instance.name() + " ends by itself, with exit code " + instance.exitCode());
                exits++;
                bury(instance);
                if (NOT_RUNNABLE.contains(instance.exitCode()) && ledger.done() == 0) {
                    throw new GaveUp("its command was not found, or could not be run");
                }
                group.evictEveryMember();
                start();
            }
        }
    }

    /** How often the command has ended by itself. */
    int exits() {
        return exits;
    }

    long lastStartNanos() {
        return lastStart;
    }

    public List<String> lastOutput() {
        return output.lines();
    }

    @Override
    public void close() {
        running.forEach(Instance::close);
        if (!Thread.currentThread().isInterrupted()) {
            running.forEach(Instance::awaitLastOutput);
        }
        running.clear();
    }
}
