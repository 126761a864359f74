package kafkalab.pool.internal.workers;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The threads that run the workers. */
public final class WorkerThreads {
    private static final Logger log = LoggerFactory.getLogger(WorkerThreads.class);
    private static final Duration GRACE = Duration.ofSeconds(2);

    private final List<Thread> threads;

    public WorkerThreads(ThreadFactory factory, int count, Runnable worker) {
        threads = Stream.generate(() -> requireNonNull(factory.newThread(worker), "The threadFactory returned null"))
                .limit(count)
                .toList();
    }

    /** Daemons, so that a handler that never returns cannot keep the JVM alive once the pool has closed. */
    public static ThreadFactory named(String prefix) {
        AtomicInteger count = new AtomicInteger();
        return worker -> {
            Thread thread = new Thread(worker, prefix + count.incrementAndGet());
            thread.setDaemon(true);
            return thread;
        };
    }

    public void start() {
        threads.forEach(Thread::start);
    }

    public boolean includes(Thread thread) {
        return threads.contains(thread);
    }

    /** Call after the last commit: a handler that returns because it was interrupted has not finished its record. */
    public void interruptAndJoin() throws InterruptedException {
        threads.forEach(Thread::interrupt);
        long deadline = System.nanoTime() + GRACE.toNanos();
        for (Thread thread : threads) {
            TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
        }
        List<Thread> alive = threads.stream().filter(Thread::isAlive).toList();
        if (!alive.isEmpty()) {
            log.warn("These handlers ignore interrupts and are left running: {}", alive);
        }
    }
}
