package kafkalab.benchmark.speed;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import kafkalab.benchmark.Samples;

/** How a handler spends its time. */
enum Work {
    NONE,
    /** As a call to another service does. */
    SLEEP,
    COMPUTE;

    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    void perform(int micros) {
        long nanos = TimeUnit.MICROSECONDS.toNanos(micros);
        switch (this) {
            case NONE -> {}
            case SLEEP -> sleep(nanos);
            case COMPUTE -> compute(nanos);
        }
    }

    /** How much longer than asked this work takes with nothing else to do: a sleep always wakes a little late. */
    long overrunNanos() {
        if (this != SLEEP) {
            return 0;
        }
        Samples overruns = new Samples();
        for (int i = 0; i < 101; i++) {
            long start = System.nanoTime();
            perform(1_000);
            overruns.add((double) (System.nanoTime() - start - 1_000_000));
        }
        return Math.round(overruns.median());
    }

    /** Unlike {@code Thread.sleep} on JDK 17, this does not round to milliseconds. Parking may end early. */
    static void sleep(long nanos) {
        long end = System.nanoTime() + nanos;
        for (long left = nanos; left > 0; left = end - System.nanoTime()) {
            LockSupport.parkNanos(left);
        }
    }

    /** Counts the thread's own CPU time, so that waiting for a core does not pass for work. */
    private static void compute(long nanos) {
        long end = THREADS.getCurrentThreadCpuTime() + nanos;
        while (THREADS.getCurrentThreadCpuTime() < end) {
            Thread.onSpinWait();
        }
    }
}
