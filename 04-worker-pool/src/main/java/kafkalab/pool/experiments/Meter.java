package kafkalab.pool.experiments;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import kafkalab.support.Deadline;

/** Times a known number of records, from the first start to the last finish. Any thread may use it. */
public final class Meter {
    private final int records;
    private final AtomicLong firstStart = new AtomicLong();
    private final AtomicInteger running = new AtomicInteger();
    private final AtomicInteger mostAtOnce = new AtomicInteger();
    private final AtomicInteger finished = new AtomicInteger();
    private final CountDownLatch done = new CountDownLatch(1);
    private volatile long lastFinish;

    public Meter(int records) {
        this.records = records;
    }

    private void measure(Runnable work) {
        noteStart();
        mostAtOnce.accumulateAndGet(running.incrementAndGet(), Math::max);
        work.run();
        running.decrementAndGet();
        count();
    }

    /** Work that waits, as a call would. The first calls also wait for each other, so that all the threads count. */
    public static Consumer<Meter> waitingWork(int threads, Duration time) {
        CountDownLatch allBusy = new CountDownLatch(threads);
        return meter -> meter.measure(() -> {
            allBusy.countDown();
            Deadline.await(threads + " threads to be busy at once", allBusy);
            Deadline.pause(time);
        });
    }

    /** For a record that needs no work, where {@link #measure} would cost more than the record. */
    public void count() {
        noteStart();
        if (finished.incrementAndGet() == records) {
            lastFinish = System.nanoTime();
            done.countDown();
        }
    }

    private void noteStart() {
        if (firstStart.get() == 0) {
            firstStart.compareAndSet(0, System.nanoTime());
        }
    }

    public boolean isDone() {
        return done.getCount() == 0;
    }

    public Speed await() {
        Deadline.await(records + " records to finish", done);
        return new Speed(records * 1e9 / (double) (lastFinish - firstStart.get()), mostAtOnce.get());
    }
}
