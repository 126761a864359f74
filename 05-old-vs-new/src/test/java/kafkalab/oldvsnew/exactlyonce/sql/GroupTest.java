package kafkalab.oldvsnew.exactlyonce.sql;

import static kafkalab.oldvsnew.exactlyonce.sql.SqlHandler.Outcome.COMMITTED;
import static kafkalab.oldvsnew.exactlyonce.sql.SqlHandler.Outcome.FENCED;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.junit.EachGroupMode;
import kafkalab.support.junit.LabTest;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.junit.jupiter.api.Test;

/** The SQL consumer when partitions change hands. */
@LabTest
class GroupTest {
    @EachGroupMode
    void theTableWinsOverKafkaAndAPartitionWithNoRowStartsAtTheBeginning(GroupMode mode, Lab lab) throws SQLException {
        Rig rig = new Rig(lab, mode, 2);
        rig.pay(20);
        rig.addRow(0, 5);
        var nine = new OffsetAndMetadata(9);
        var inKafka = Map.of(rig.partition(0), nine, rig.partition(1), nine);
        Deadline.get(
                "Kafka's offsets",
                lab.admin().alterConsumerGroupOffsets(rig.group, inKafka).all());

        try (var a = rig.start("A")) {
            a.awaitCaughtUp();
            a.await(
                    "Kafka's copy of the offsets",
                    () -> lab.groups()
                            .committed(rig.group)
                            .equals(Map.of(rig.partition(0), 10L, rig.partition(1), 10L)));
        }

        // Partition 0 holds the odd amounts.
        assertThat(rig.ledger.amounts())
                .containsExactly(2L, 4L, 6L, 8L, 10L, 11L, 12L, 13L, 14L, 15L, 16L, 17L, 18L, 19L, 20L);
    }

    @EachGroupMode
    void aPartitionThatComesBackGoesOnFromItsRow(GroupMode mode, Lab lab) throws SQLException {
        Rig rig = new Rig(lab, mode, 2);
        rig.pay(4);
        try (var a = rig.start("A")) {
            a.awaitCaughtUp();
            try (var b = rig.start("B")) {
                lab.groups().awaitSettled(rig.group, 2, 2);
                rig.pay(4);
                b.awaitCaughtUp();
                b.await("B to apply a batch", () -> b.outcomes.contains(COMMITTED));
            }
            rig.pay(4);
            a.awaitCaughtUp();
            assertThat(a.outcomes).containsOnly(COMMITTED);
        }
        rig.assertEachPaymentCountedOnce();
    }

    @EachGroupMode
    void nothingIsAppliedUntilTheOffsetCanBeRead(GroupMode mode, Lab lab) throws SQLException {
        Rig rig = new Rig(lab, mode, 1);
        rig.pay(8);
        rig.addRow(0, 5);
        AtomicInteger connections = new AtomicInteger();
        Database downAtFirst = () -> {
            if (connections.incrementAndGet() <= 2) {
                throw new SQLException("connection refused");
            }
            return rig.database.connect();
        };

        try (var a = rig.start("A", downAtFirst, new Rig.Payments())) {
            a.awaitCaughtUp();
            assertThat(a.outcomes).isSubsetOf(COMMITTED);
        }

        assertThat(rig.ledger.amounts()).containsExactly(6L, 7L, 8L);
    }

    @EachGroupMode
    void anEvictedMemberRollsBackAndLaterRejoins(GroupMode mode, Lab lab) throws SQLException {
        Rig rig = new Rig(lab, mode, 1);
        rig.pay(5);
        Stalling zombie = new Stalling();
        rig.config.put(ConsumerConfig.MAX_POLL_INTERVAL_MS_CONFIG, 1000);
        try (var a = rig.start("A", rig.database, zombie)) {
            Deadline.await("A to hold a batch", zombie.stalled);
            rig.config.remove(ConsumerConfig.MAX_POLL_INTERVAL_MS_CONFIG);
            try (var b = rig.start("B")) {
                b.awaitCaughtUp();
                zombie.wake.countDown();
                a.await("A's late transaction", () -> !a.outcomes.isEmpty());
                assertThat(a.outcomes).containsExactly(FENCED);
            }
            rig.pay(5);
            a.awaitCaughtUp();
        }
        rig.assertEachPaymentCountedOnce();
    }

    @Test
    void ifTheZombieWritesFirstTheNewOwnerRollsBackAndGoesOn(Lab lab) throws SQLException {
        Rig rig = new Rig(lab, GroupMode.CLASSIC_EAGER, 1);
        rig.pay(5);
        Stalling zombie = new Stalling();
        Stalling owner = new Stalling();
        rig.config.put(ConsumerConfig.MAX_POLL_INTERVAL_MS_CONFIG, 1000);
        try (var a = rig.start("A", rig.database, zombie)) {
            Deadline.await("A to hold a batch", zombie.stalled);
            rig.pay(5);
            rig.config.remove(ConsumerConfig.MAX_POLL_INTERVAL_MS_CONFIG);
            try (var b = rig.start("B", rig.database, owner)) {
                Deadline.await("B to hold the same records, and more", owner.stalled);
                zombie.wake.countDown();
                a.await("A's late transaction", () -> !a.outcomes.isEmpty());
                owner.wake.countDown();
                b.awaitCaughtUp();
                b.await("B's transaction", () -> !b.outcomes.isEmpty());

                assertThat(a.outcomes).startsWith(COMMITTED);
                assertThat(b.outcomes).startsWith(FENCED);
            }
        }
        rig.assertEachPaymentCountedOnce();
    }

    /** Stands still with its first batch in hand. */
    private static final class Stalling extends Rig.Payments {
        final CountDownLatch stalled = new CountDownLatch(1);
        final CountDownLatch wake = new CountDownLatch(1);

        @Override
        public void beforeBatch(ConsumerRecords<String, String> batch) {
            stalled.countDown();
            Deadline.await("the test to wake this member", wake);
        }
    }
}
