package kafkalab.contract;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import kafkalab.support.Deadline;

/** One start of a loop. It begins in a thread group of its own, so every thread that it makes can be found. */
final class Running implements AutoCloseable {
    /** Well below the 30 s and 60 s that Kafka's clients wait by default, and enough for a busy machine. */
    private static final Duration SECONDS = Duration.ofSeconds(20);

    private final ThreadGroup threads = new ThreadGroup("contract");
    private final CompletableFuture<Optional<Throwable>> end = new CompletableFuture<>();
    private final PollLoop.Started started;
    private boolean stopping;

    /** Throws what the loop throws when it refuses to start. */
    Running(PollLoop loop, PollLoop.Setup setup) {
        CompletableFuture<PollLoop.Started> start = new CompletableFuture<>();
        Runnable main = () -> {
            try {
                start.complete(loop.start(setup));
                start.join().run().take();
                end.complete(Optional.empty());
            } catch (Throwable failure) {
                start.completeExceptionally(failure);
                end.complete(Optional.of(failure));
            }
        };
        new Thread(threads, main, "contract-main").start();
        started = Deadline.get(loop + " to start", start);
    }

    /** Like {@link Deadline#until}, but fails at once, with the cause, if the loop ends. */
    void await(String what, BooleanSupplier condition) {
        Deadline.until(what, () -> hasEnded() || condition.getAsBoolean());
        if (hasEnded()) {
            throw new AssertionError(
                    "The loop ended while the test waited for " + what,
                    end.join().orElse(null));
        }
    }

    boolean hasEnded() {
        return end.isDone();
    }

    /** Returns once the stop is under way: the thread that asked for it is waiting, or done. */
    void beginToStop() {
        if (stopping) {
            return;
        }
        stopping = true;
        Runnable stop = () -> {
            try {
                started.stop().take();
            } catch (Exception failure) {
                end.complete(Optional.of(failure));
            }
        };
        Thread stopper = new Thread(threads, stop, "contract-stop");
        stopper.start();
        Deadline.until("the stop to begin", () -> stopper.getState() != Thread.State.RUNNABLE);
    }

    /** Fails unless the loop ends within seconds and leaves no thread. Returns the failure that it reports. */
    Optional<Throwable> stop() {
        beginToStop();
        Optional<Throwable> failure = Deadline.get("the loop to stop", SECONDS, end);
        try {
            Deadline.until(
                    "the loop's threads to end", SECONDS, () -> threadNames().isEmpty());
        } catch (Deadline.Missed e) {
            throw new AssertionError("These threads are left: " + threadNames(), e);
        }
        return failure;
    }

    private List<String> threadNames() {
        Thread[] live = new Thread[100];
        return Arrays.stream(live, 0, threads.enumerate(live))
                .map(Thread::getName)
                // The JDK starts these once, for the whole JVM, in the group of whoever first needs them.
                .filter(name -> !name.matches("CompletableFutureDelayScheduler|ForkJoinPool.commonPool.*"))
                .toList();
    }

    @Override
    public void close() {
        var unused = stop();
    }
}
