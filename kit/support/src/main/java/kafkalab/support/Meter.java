package kafkalab.support;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Times a known number of records, from the start of the first to the end of the last. Any thread may call it. */
public final class Meter {
    private final int records;
    private final CompletableFuture<Long> firstStart = new CompletableFuture<>();
    private final CompletableFuture<Long> lastFinish = new CompletableFuture<>();
    private final AtomicInteger finished = new AtomicInteger();
    private final AtomicInteger running = new AtomicInteger();
    private final AtomicInteger mostAtOnce = new AtomicInteger();
    private final Set<Thread> threads = ConcurrentHashMap.newKeySet();

    /**
     * What the meter saw. The last two cover only the work that went through {@link #measure}.
     *
     * @param busyThreads how many threads handled at least one record
     * @param mostAtOnce the most records that were being worked on at one moment
     */
    public record Speed(int records, long nanos, int busyThreads, int mostAtOnce) {
        public double perSecond() {
            return records * 1e9 / Math.max(1, nanos);
        }
    }

    public Meter(int records) {
        this.records = records;
    }

    /** Does the work of one record. Work that throws is not counted as finished. */
    public void measure(Runnable work) {
        noteStart();
        threads.add(Thread.currentThread());
        mostAtOnce.accumulateAndGet(running.incrementAndGet(), Math::max);
        try {
            work.run();
        } finally {
            running.decrementAndGet();
        }
        count();
    }

    /** For a record that needs no work, where {@link #measure} would cost more than the record. */
    public void count() {
        noteStart();
        if (finished.incrementAndGet() == records) {
            lastFinish.complete(System.nanoTime());
        }
    }

    private void noteStart() {
        if (!firstStart.isDone()) {
            firstStart.complete(System.nanoTime());
        }
    }

    public int finished() {
        return finished.get();
    }

    public boolean isDone() {
        return lastFinish.isDone();
    }

    public Speed await() {
        long nanos = Deadline.get(records + " records to finish", lastFinish) - firstStart.join();
        return new Speed(records, nanos, threads.size(), mostAtOnce.get());
    }
}
