package kafkalab.support.cluster;

import java.util.List;
import org.apache.kafka.server.util.ShutdownableThread;

/**
 * The threads that expire Raft requests, one for each node. A stopping node tells its own to end, and then waits while
 * it sleeps out a 200 ms tick. Waking it is safe, and if Kafka renames the thread a stop is only slower.
 */
record RaftReapers(List<ShutdownableThread> threads) {
    static RaftReapers inThisJvm() {
        return new RaftReapers(Thread.getAllStackTraces().keySet().stream()
                .filter(ShutdownableThread.class::isInstance)
                .map(ShutdownableThread.class::cast)
                .filter(thread -> thread.getName().equals("raft-expiration-reaper"))
                .toList());
    }

    void wakeThoseToldToEnd() {
        threads.stream().filter(ShutdownableThread::isShutdownInitiated).forEach(Thread::interrupt);
    }
}
