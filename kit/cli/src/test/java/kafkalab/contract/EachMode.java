package kafkalab.contract;

import static org.junit.jupiter.api.Assertions.assertAll;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import org.junit.jupiter.api.function.Executable;

/** Runs a case under the three kinds of rebalance side by side: most of its time goes in waiting out timeouts. */
final class EachMode {
    private EachMode() {}

    static void run(PollLoop loop, Lab lab, Consumer<Service> test) {
        lab.requireLabBroker("needs short sessions, and a relay in front of the broker");
        List<Executable> ends = Arrays.stream(GroupMode.values())
                .map(mode -> start(mode, () -> test.accept(new Service(loop, mode, lab))))
                .toList();
        assertAll(ends);
    }

    private static Executable start(GroupMode mode, Runnable test) {
        FutureTask<Void> task = new FutureTask<>(test, null);
        new Thread(task, "contract-" + mode.name()).start();
        return () -> {
            try {
                Deadline.get("the case", Deadline.DEFAULT.multipliedBy(4), task);
            } catch (RuntimeException failure) {
                throw new AssertionError("Under " + mode + ": " + failure.getMessage(), failure);
            }
        };
    }
}
