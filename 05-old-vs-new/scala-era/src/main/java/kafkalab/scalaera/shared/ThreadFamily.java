package kafkalab.scalaera.shared;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import kafkalab.support.Deadline;

/** Finds the threads that one client starts in a busy JVM: a new thread joins the thread group of its creator. */
public final class ThreadFamily {
    private ThreadFamily() {}

    /** Runs the work on a thread of this name, in a new thread group, and waits for its result. */
    public static <T> T found(String name, Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        new Thread(new ThreadGroup(name), task, name).start();
        try {
            return Deadline.get("thread " + name + " to finish", task);
        } finally {
            task.cancel(true);
        }
    }

    /** The names of the live threads that the calling thread has started, directly or not. */
    public static List<String> descendants() {
        Thread founder = Thread.currentThread();
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread ->
                        !thread.equals(founder) && founder.getThreadGroup().equals(thread.getThreadGroup()))
                .map(Thread::getName)
                .sorted()
                .toList();
    }
}
