package kafkalab.threads.experiments;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import kafkalab.support.Deadline;
import kafkalab.support.process.Cleanup;

/** Runs trials side by side. They mostly wait for the broker, so together they take as long as one. */
public final class SideBySide {
    private SideBySide() {}

    /** The results, in the order of the inputs. No trial outlives the call, whether one fails or Ctrl-C comes. */
    public static <T, R> List<R> map(List<T> inputs, Function<T, R> trial) {
        List<FutureTask<R>> trials = inputs.stream()
                .map(input -> new FutureTask<>(() -> trial.apply(input)))
                .toList();
        List<Thread> threads =
                trials.stream().map(each -> new Thread(each, "lab-trial")).toList();
        threads.forEach(Thread::start);
        try {
            Duration limit = Deadline.DEFAULT.multipliedBy(4);
            return trials.stream()
                    .map(each -> Deadline.get("a trial to end", limit, each))
                    .toList();
        } finally {
            Cleanup.despiteInterrupt(() -> {
                trials.forEach(each -> each.cancel(true));
                threads.forEach(Deadline::join);
            });
        }
    }
}
