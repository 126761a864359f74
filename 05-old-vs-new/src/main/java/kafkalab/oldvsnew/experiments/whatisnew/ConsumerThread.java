package kafkalab.oldvsnew.experiments.whatisnew;

import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import kafkalab.support.Deadline;

/** A poll loop on a thread of its own. Closing it asks the loop to end, waits, and throws what the loop threw. */
final class ConsumerThread implements AutoCloseable {
    /** Makes its own consumer, and polls it for as long as {@code running} says. */
    interface Loop {
        void run(BooleanSupplier running);
    }

    private final String name;
    private final AtomicBoolean running = new AtomicBoolean(true);
    private final FutureTask<Boolean> ended;

    ConsumerThread(String name, Loop loop) {
        this.name = name;
        ended = new FutureTask<>(() -> loop.run(running::get), true);
        Thread thread = new Thread(ended, name);
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() {
        if (running.getAndSet(false)) {
            Deadline.get("member " + name + " to stop", ended);
        }
    }
}
