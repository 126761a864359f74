package kafkalab.support;

import java.util.concurrent.FutureTask;

/** Runs a loop on a thread of its own. Closing it stops the loop and waits, and throws if the loop did. */
public record LoopThread(FutureTask<?> loop, Runnable stop) implements AutoCloseable {
    public static LoopThread start(String name, Runnable loop, Runnable stop) {
        FutureTask<?> task = new FutureTask<>(loop, true);
        new Thread(task, name).start();
        return new LoopThread(task, stop);
    }

    @Override
    public void close() {
        stop.run();
        Deadline.get("the loop to end", loop);
    }
}
