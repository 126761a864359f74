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
        ContenderPlan plan = bench.plan(workload, contender, bench.backlog(workload, workload.records));
        Admin admin = bench.lab().admin();
        Ledger ledger = new Ledger();
        try (ContenderProcess a = new ContenderProcess("A", bench, plan, ledger);
                ContenderProcess b = new ContenderProcess("B", bench, plan, ledger)) {
            a.join(STUCK_RECORD);
            Deadline.until("member A to get busy", () -> ledger.distinct() >= plan.records() / 4);
            Map<TopicPartition, OffsetAndMetadata> before = commits(admin, plan);
            Deadline.until("the next commit", () -> !commits(admin, plan).equals(before));
            Deadline.pause(Setup.COMMIT_INTERVAL.dividedBy(2));
            a.kill();
            // Saves waiting for the dead member's session to end.
            Deadline.get(
                    "the dead member to be removed",
                    admin.removeMembersFromConsumerGroup(plan.group(), new RemoveMembersFromConsumerGroupOptions())
                            .all());
            b.join(ContenderProcess.NO_RECORD);
            bench.awaitCommitted(plan);
            b.leave();
        }
        return ledger.result(plan.records());
    }

    private static Map<TopicPartition, OffsetAndMetadata> commits(Admin admin, ContenderPlan plan) {
        return Deadline.get(
                "the group's commits",
                admin.listConsumerGroupOffsets(plan.group()).partitionsToOffsetAndMetadata());
    }
}
