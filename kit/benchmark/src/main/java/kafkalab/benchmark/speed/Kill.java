package kafkalab.benchmark.speed;

import java.util.Map;
import kafkalab.benchmark.speed.contenders.Contender;
import kafkalab.benchmark.speed.contenders.Setup;
import kafkalab.support.Deadline;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/**
 * Counts the repeats when a member is killed with one early record stuck. The kill comes half way between two
 * commits, which is the average case: at a random moment, the count would mostly measure luck.
 */
record Kill(Workload workload) implements Scenario {
    private static final int STUCK_RECORD = 10;

    @Override
    public Map<Metric, Double> run(Bench bench, Contender contender) {
        Job job = bench.job(workload, contender, bench.backlog(workload, workload.records));
        Admin admin = bench.lab().admin();
        Ledger ledger = new Ledger();
        try (Member a = new Member("A", bench, job, ledger);
                Member b = new Member("B", bench, job, ledger)) {
            a.join(STUCK_RECORD);
            Deadline.until("member A to get busy", () -> ledger.distinct() >= job.records() / 4);
            Map<TopicPartition, OffsetAndMetadata> before = commits(admin, job);
            Deadline.until("the next commit", () -> !commits(admin, job).equals(before));
            Deadline.pause(Setup.COMMIT_INTERVAL.dividedBy(2));
            a.kill();
            // Saves waiting for the dead member's session to end.
            Deadline.get(
                    "the dead member to be removed",
                    admin.removeMembersFromConsumerGroup(job.group(), new RemoveMembersFromConsumerGroupOptions())
                            .all());
            b.join(Member.NO_RECORD);
            bench.awaitCommitted(job);
            b.leave();
        }
        return ledger.result(job.records());
    }

    private static Map<TopicPartition, OffsetAndMetadata> commits(Admin admin, Job job) {
        return Deadline.get(
                "the group's commits",
                admin.listConsumerGroupOffsets(job.group()).partitionsToOffsetAndMetadata());
    }
}
