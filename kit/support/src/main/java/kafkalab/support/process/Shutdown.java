package kafkalab.support.process;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The lab's one shutdown hook. The JVM runs separate hooks in no order, and order matters: first the experiment closes
 * its consumers, then child JVMs and brokers stop, and last their folder goes. Any thread may call it.
 */
public final class Shutdown {
    private static final long SECONDS_TO_UNWIND = 15;

    private static final Deque<AutoCloseable> open = new ConcurrentLinkedDeque<>();
    private static volatile @Nullable Foreground foreground;
    private static volatile boolean begun;

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(Shutdown::run, "lab-shutdown"));
    }

    /** Work that Ctrl-C interrupts, and then waits for. Closing it says that the work has unwound. */
    public record Foreground(Thread thread, CountDownLatch unwound) implements AutoCloseable {
        @Override
        public void close() {
            foreground = null;
            unwound.countDown();
        }
    }

    private Shutdown() {}

    /** Closes the resource when the JVM ends, newest first, unless it is forgotten before then. */
    public static void closeAtExit(AutoCloseable resource) {
        open.push(resource);
    }

    public static void forget(AutoCloseable resource) {
        open.remove(resource);
    }

    /** Marks the calling thread as the one that Ctrl-C interrupts. */
    public static Foreground foreground() {
        Foreground work = new Foreground(Thread.currentThread(), new CountDownLatch(1));
        foreground = work;
        return work;
    }

    public static boolean hasBegun() {
        return begun;
    }

    private static void run() {
        begun = true;
        Foreground work = foreground;
        if (work != null) {
            work.thread().interrupt();
            quietly(() -> work.unwound().await(SECONDS_TO_UNWIND, TimeUnit.SECONDS));
        }
        for (AutoCloseable resource = open.poll(); resource != null; resource = open.poll()) {
            quietly(resource);
        }
    }

    private static void quietly(AutoCloseable step) {
        try {
            step.close();
        } catch (Exception ignored) {
            // Cleanup never fails a run. The next run sweeps what is left.
        }
    }
}
