package kafkalab.benchmark.speed;

import java.util.Map;
import java.util.concurrent.BlockingQueue;
import kafkalab.support.LabException;
import kafkalab.support.process.ChildJvm;
import kafkalab.support.process.ChildTask;
import org.apache.kafka.clients.consumer.ConsumerConfig;

/** A contender in a JVM of its own that joins and leaves when told to, and prints each record that it finishes. */
final class ContenderProcess implements AutoCloseable {
    static final int NO_RECORD = -1;
    private static final String READY = "ready";

    private final ChildJvm jvm;

    ContenderProcess(String name, Bench bench, ContenderPlan plan, Ledger ledger) {
        jvm = bench.jvm(plan, new Task(plan))
                .linesTo(line -> ledger.take(name, line))
                .start();
    }

    /** Its handler will never return from the record with this id. */
    void join(int stuckRecord) {
        jvm.awaitLine(READY);
        jvm.send(Integer.toString(stuckRecord));
    }

    void leave() {
        jvm.send("leave");
        if (jvm.awaitExit() != 0) {
            throw new LabException("A member failed to close:\n" + String.join("\n", jvm.lines()));
        }
    }

    void kill() {
        jvm.kill();
    }

    @Override
    public void close() {
        jvm.close();
    }

    private record Task(ContenderPlan plan) implements ChildTask {
        @Override
        public void run(BlockingQueue<String> commands) throws Exception {
            Work work = plan.workload().work;
            System.out.println(READY);
            int stuck = Integer.parseInt(commands.take());
            // A member hears of a rebalance at its next heartbeat. The default is 3 s.
            try (AutoCloseable running = plan.start(Map.of(ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, 100), stamp -> {
                work.perform(stamp.id() == stuck ? Integer.MAX_VALUE : stamp.workMicros());
                System.out.println(Ledger.line(stamp, System.nanoTime()));
            })) {
                commands.take();
            }
            System.exit(0);
        }
    }
}
