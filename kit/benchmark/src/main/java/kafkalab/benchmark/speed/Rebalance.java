package kafkalab.benchmark.speed;

import java.util.Map;
import kafkalab.benchmark.speed.contenders.Contender;
import kafkalab.support.Deadline;
import org.apache.kafka.clients.producer.Producer;

/**
 * Counts the repeats when a second member joins a busy group, and the first then leaves it cleanly. A producer keeps
 * ahead of them, so the group is busy however long a JVM takes to join.
 */
record Rebalance(Workload workload) implements Scenario {
    private static final int LAG = 10_000;
    private static final int WORK_OF_EACH = 2_000;

    @Override
    public Map<Metric, Double> run(Bench bench, Contender contender) {
        WorkloadWriter writer = bench.writer(workload, workload.records);
        ContenderPlan plan = bench.plan(workload, contender, writer);
        Ledger ledger = new Ledger();
        try (var producer = bench.producer(5);
                ContenderProcess a = new ContenderProcess("A", bench, plan, ledger);
                ContenderProcess b = new ContenderProcess("B", bench, plan, ledger)) {
            a.join(ContenderProcess.NO_RECORD);
            writeUntilBusy("A", writer, producer, ledger);
            b.join(ContenderProcess.NO_RECORD);
            writeUntilBusy("B", writer, producer, ledger);
            a.leave();
            bench.awaitCommitted(plan);
            b.leave();
        }
        return ledger.result(writer.sent());
    }

    private static void writeUntilBusy(
            String member, WorkloadWriter writer, Producer<String, byte[]> producer, Ledger ledger) {
        Deadline.until("member " + member + " to get busy", () -> {
            while (writer.hasNext() && writer.sent() < ledger.distinct() + LAG) {
                writer.sendNext(producer);
            }
            return ledger.finishedBy(member) >= WORK_OF_EACH;
        });
        writer.flush(producer);
    }
}
