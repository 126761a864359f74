package kafkalab.benchmark.faults;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import kafkalab.support.Deadline;
import kafkalab.support.history.History;

/** The seats of the group, and the process in each. For one thread. */
final class Members implements AutoCloseable {
    private final List<String> args;
    private final History history;
    private final List<MemberProcess> seats = new ArrayList<>();
    private int started;

    Members(List<String> args, History history) {
        this.args = args;
        this.history = history;
        while (seats.size() < Scenario.MEMBERS) {
            seats.add(start());
        }
    }

    private MemberProcess start() {
        return new MemberProcess("m" + ++started, args, history);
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

    void leave() {
        seats.forEach(MemberProcess::startLeaving);
        seats.forEach(MemberProcess::awaitLeft);
    }

    @Override
    public void close() {
        seats.forEach(MemberProcess::close);
    }
}
