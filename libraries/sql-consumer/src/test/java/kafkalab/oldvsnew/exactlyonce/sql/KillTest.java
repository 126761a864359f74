package kafkalab.oldvsnew.exactlyonce.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import kafkalab.oldvsnew.exactlyonce.sql.KillableConsumer.Point;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.junit.Claim;
import kafkalab.support.junit.LabTest;
import kafkalab.support.process.ChildJvm;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.junit.jupiter.api.Test;

@LabTest
class KillTest {
    private static final long SEED = Long.getLong("lab.seed", 5);
    private static final int KILLS = 20;
    private static final int PARTITIONS = 3;
    private static final int BATCH = 7;
    private static final int MOST_BATCHES = 3;

    private record Kill(Point point, int batch) {}

    @Test
    @Claim("exactly-once-transaction")
    void theSumIsExactAfterTwentyKills(Lab lab) throws SQLException {
        PaymentsFixture payments = new PaymentsFixture(lab, GroupMode.CLASSIC_EAGER, PARTITIONS);
        payments.pay(KILLS * MOST_BATCHES * BATCH + 1);
        payments.config.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, BATCH);
        // Each JVM takes the seat of the last, so none waits for a session to run out.
        payments.config.put(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG, "only");

        List<Kill> plan = plan();
        Deque<ChildJvm> started = new ArrayDeque<>();
        try {
            started.add(start(payments, plan.get(0)));
            long committed = 0;
            for (int n = 0; n < KILLS; n++) {
                if (n + 1 < KILLS) {
                    started.add(start(payments, plan.get(n + 1))); // It loads its classes meanwhile.
                }
                committed += runAndKill(started.remove());

                String when = "after kill " + n + " of seed " + SEED + ", " + plan.get(n);
                assertThat(payments.amounts()).as(when).doesNotHaveDuplicates().hasSize((int) committed);
                assertThat(IntStream.range(0, PARTITIONS)
                                .mapToLong(payments::stored)
                                .sum())
                        .as(when)
                        .isEqualTo(committed);
            }
        } finally {
            started.forEach(ChildJvm::close);
        }

        try (var survivor = payments.start("survivor")) {
            survivor.awaitCaughtUp();
        }
        payments.assertEachPaymentCountedOnce();
    }

    /** Every point equally often, in a seeded order, each in a seeded batch. */
    private static List<Kill> plan() {
        Random random = new Random(SEED);
        List<Kill> plan = new ArrayList<>();
        while (plan.size() < KILLS) {
            for (Point point : Point.values()) {
                plan.add(new Kill(point, 1 + random.nextInt(MOST_BATCHES)));
            }
        }
        Collections.shuffle(plan, random);
        return plan;
    }

    private static ChildJvm start(PaymentsFixture payments, Kill kill) {
        return ChildJvm.of(new KillableConsumer.Task(
                        payments.config, payments.database.url(), payments.topic, kill.point(), kill.batch()))
                .start();
    }

    /** Returns how many payments the JVM had committed. */
    private static int runAndKill(ChildJvm child) {
        try (child) {
            child.send("go");
            int committed = Integer.parseInt(child.awaitLine(KillableConsumer.WAITING));
            child.kill();
            return committed;
        }
    }
}
