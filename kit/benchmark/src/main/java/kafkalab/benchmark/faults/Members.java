package kafkalab.benchmark.faults;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import kafkalab.support.Deadline;
import kafkalab.support.Lab;
import kafkalab.support.history.History;

/** The seats of the group, and the process in each. For one thread. */
final class Members implements AutoCloseable {
    private final Lab lab;
    private final Scenario scenario;
    private final Names names;
    private final History history;
    private final List<MemberProcess> seats = new ArrayList<>();
    private int started;

    Members(Lab lab, Scenario scenario, Names names, History history) {
        this.lab = lab;
        this.scenario = scenario;
        this.names = names;
        this.history = history;
        while (seats.size() < Scenario.MEMBERS) {
            seats.add(start());
        }
    }

    private MemberProcess start() {
        return new MemberProcess("m" + ++started, lab.cluster().address(), scenario, names, history);
    }

    /** Waits until the member in this seat finishes another record, so that a fault hits it at work. */
    MemberProcess atWork(int seat) {
        MemberProcess member = seats.get(seat % seats.size());
        long before = member.finished();
        await("member " + member.name + " to finish a record", () -> member.finished() > before);
        return member;
    }

    /** Waits, and fails at once if a member dies meanwhile. */
    void await(String what, BooleanSupplier condition) {
        Deadline.until(what, Deadline.DEFAULT.multipliedBy(2), () -> {
            checkAlive();
            return condition.getAsBoolean();
        });
    }

    void awaitSettled(int count) {
        await(count + " members to share the partitions", () -> {
            Deadline.pause(ScenarioRun.BETWEEN_LOOKS);
            return lab.groups().isSettled(names.group(), count, Scenario.PARTITIONS);
        });
    }

    /** Gives the seat of a member that has left or been killed to a new process, under a new name. */
    void replace(MemberProcess gone) {
        gone.close();
        seats.set(seats.indexOf(gone), start());
    }

    long finished() {
        return seats.stream().mapToLong(MemberProcess::finished).sum();
    }

    void checkAlive() {
        seats.forEach(MemberProcess::checkAlive);
    }

    void tellAll(Instruction instruction) {
        seats.forEach(member -> member.tell(instruction));
    }

    void leave() {
        tellAll(Instruction.LEAVE);
        seats.forEach(MemberProcess::awaitLeft);
    }

    @Override
    public void close() {
        seats.forEach(MemberProcess::close);
    }
}
