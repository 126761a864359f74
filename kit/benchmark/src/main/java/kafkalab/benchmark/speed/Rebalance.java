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
        Feed feed = bench.feed(workload, workload.records);
        Job job = bench.job(workload, contender, feed);
        Ledger ledger = new Ledger();
        try (var producer = bench.producer(5);
                Member a = new Member("A", bench, job, ledger);
                Member b = new Member("B", bench, job, ledger)) {
            a.join(Member.NO_RECORD);
            feedUntilBusy("A", feed, producer, ledger);
            b.join(Member.NO_RECORD);
            feedUntilBusy("B", feed, producer, ledger);
            a.leave();
            bench.awaitCommitted(job);
            b.leave();
        }
        return ledger.result(feed.sent());
    }

    private static void feedUntilBusy(String member, Feed feed, Producer<String, byte[]> producer, Ledger ledger) {
        Deadline.until("member " + member + " to get busy", () -> {
            while (feed.hasNext() && feed.sent() < ledger.distinct() + LAG) {
                feed.sendNext(producer);
            }
            return ledger.finishedBy(member) >= WORK_OF_EACH;
        });
        feed.flush(producer);
    }
}
