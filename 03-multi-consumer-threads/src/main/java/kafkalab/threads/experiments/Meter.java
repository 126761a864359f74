package kafkalab.threads.experiments;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import kafkalab.support.Deadline;

/** Times a known number of records, from the start of the first to the end of the last. Any thread may call it. */
public final class Meter {
    private final int records;
    private final CountDownLatch remaining;
    private final CompletableFuture<Long> start = new CompletableFuture<>();
    private final CompletableFuture<Long> end = new CompletableFuture<>();
    private final Set<Thread> threads = ConcurrentHashMap.newKeySet();

    public Meter(int records) {
        this.records = records;
        this.remaining = new CountDownLatch(records);
    }

    /** Stands in for a call to a database or a service: it takes time, and no CPU. */
    public void handleOne(Duration work) {
        if (threads.add(Thread.currentThread())) {
            start.complete(System.nanoTime());
        }
        Deadline.pause(work);
        remaining.countDown();
        if (isDone()) {
            end.complete(System.nanoTime());
        }
    }

    public boolean isDone() {
        return remaining.getCount() == 0;
    }

    public Rate await() {
        long nanos = Deadline.get(records + " records to be handled", end) - start.join();
        return new Rate(records, nanos, threads.size());
    }
}
