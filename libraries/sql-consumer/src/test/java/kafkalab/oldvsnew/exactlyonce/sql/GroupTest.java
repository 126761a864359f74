package kafkalab.oldvsnew.exactlyonce.sql;

import static kafkalab.oldvsnew.exactlyonce.sql.SqlHandler.Outcome.COMMITTED;
import static kafkalab.oldvsnew.exactlyonce.sql.SqlHandler.Outcome.FENCED;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.junit.EachGroupMode;
import kafkalab.support.junit.LabTest;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;

/** The SQL consumer when partitions change hands. */
@LabTest
class GroupTest {
    @EachGroupMode
    void theTableWinsOverKafkaAndAPartitionWithNoRowStartsAtTheBeginning(GroupMode mode, Lab lab) throws SQLException {
        PaymentsFixture payments = new PaymentsFixture(lab, mode, 2);
        payments.pay(20);
        payments.addRow(0, 5);
        var inKafka = Map.of(payments.partition(0), new OffsetAndMetadata(9));
        Deadline.get(
                "Kafka's offsets",
                lab.admin().alterConsumerGroupOffsets(payments.group, inKafka).all());

        try (var a = payments.start("A")) {
            a.awaitCaughtUp();
            a.await(
                    "Kafka's copy of the offsets",
                    () -> lab.groups()
                            .committed(payments.group)
                            .equals(Map.of(payments.partition(0), 10L, payments.partition(1), 10L)));
        }

        // Partition 0 holds the odd amounts.
        assertThat(payments.amounts())
                .containsExactly(2L, 4L, 6L, 8L, 10L, 11L, 12L, 13L, 14L, 15L, 16L, 17L, 18L, 19L, 20L);
    }

    @EachGroupMode
    void aPartitionThatComesBackGoesOnFromItsRow(GroupMode mode, Lab lab) throws SQLException {
        PaymentsFixture payments = new PaymentsFixture(lab, mode, 2);
        payments.pay(4);
        try (var a = payments.start("A")) {
            a.awaitCaughtUp();
            try (var b = payments.start("B")) {
                lab.groups().awaitSettled(payments.group, 2, 2);
                payments.pay(4);
                b.awaitCaughtUp();
                b.await("B to apply a batch", () -> b.outcomes.contains(COMMITTED));
            }
            payments.pay(4);
            a.awaitCaughtUp();
            assertThat(a.outcomes).containsOnly(COMMITTED);
        }
        payments.assertEachPaymentCountedOnce();
    }

    @EachGroupMode
    void nothingIsAppliedUntilTheOffsetCanBeRead(GroupMode mode, Lab lab) throws SQLException {
        PaymentsFixture payments = new PaymentsFixture(lab, mode, 1);
        payments.pay(8);
        payments.addRow(0, 5);
        AtomicInteger connections = new AtomicInteger();
        Database downAtFirst = () -> {
            if (connections.incrementAndGet() <= 2) {
                throw new SQLException("connection refused");
            }
            return payments.database.connect();
        };

        try (var a = payments.start("A", downAtFirst, new PaymentHandler())) {
            a.awaitCaughtUp();
            assertThat(a.outcomes).isSubsetOf(COMMITTED);
        }

        assertThat(payments.amounts()).containsExactly(6L, 7L, 8L);
    }

    @EachGroupMode
    void anEvictedMemberRollsBackAndLaterRejoins(GroupMode mode, Lab lab) throws SQLException {
        PaymentsFixture payments = new PaymentsFixture(lab, mode, 1);
        payments.pay(5);
        StallingHandler zombie = new StallingHandler();
        payments.config.put(ConsumerConfig.MAX_POLL_INTERVAL_MS_CONFIG, 1000);
        try (var a = payments.start("A", payments.database, zombie)) {
            Deadline.await("A to hold a batch", zombie.stalled);
            payments.config.remove(ConsumerConfig.MAX_POLL_INTERVAL_MS_CONFIG);
            try (var b = payments.start("B")) {
                b.awaitCaughtUp();
                zombie.wake.countDown();
                a.await("A's late transaction", () -> !a.outcomes.isEmpty());
                assertThat(a.outcomes).containsExactly(FENCED);
            }
            payments.pay(5);
            a.awaitCaughtUp();
        }
        payments.assertEachPaymentCountedOnce();
    }

    @Test
    void ifTheZombieWritesFirstTheNewOwnerRollsBackAndGoesOn(Lab lab) throws SQLException {
        PaymentsFixture payments = new PaymentsFixture(lab, GroupMode.CLASSIC_EAGER, 1);
        payments.pay(5);
        StallingHandler zombie = new StallingHandler();
        StallingHandler owner = new StallingHandler();
        payments.config.put(ConsumerConfig.MAX_POLL_INTERVAL_MS_CONFIG, 1000);
        try (var a = payments.start("A", payments.database, zombie)) {
            Deadline.await("A to hold a batch", zombie.stalled);
            payments.pay(5);
            payments.config.remove(ConsumerConfig.MAX_POLL_INTERVAL_MS_CONFIG);
            try (var b = payments.start("B", payments.database, owner)) {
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
        payments.assertEachPaymentCountedOnce();
    }

    @EachGroupMode
    void aMemberThatIsEvictedWhileItLooksUpItsFirstPositionRejoins(GroupMode mode, Lab lab) throws SQLException {
        PaymentsFixture payments = new PaymentsFixture(lab, mode, 1);
        payments.pay(3);
        payments.config.put(ConsumerConfig.MAX_POLL_INTERVAL_MS_CONFIG, 1000);
        AtomicInteger connections = new AtomicInteger();
        Database slowAtFirst = () -> {
            if (connections.incrementAndGet() == 1) {
                lab.groups().awaitEmpty(payments.group);
            }
            return payments.database.connect();
        };

        try (var a = payments.start("A", slowAtFirst, new PaymentHandler())) {
            a.awaitCaughtUp();
        }

        payments.assertEachPaymentCountedOnce();
    }

    @Test
    void underKip848ASuccessorWaitsForItsInstanceId(Lab lab) throws SQLException {
        PaymentsFixture payments = new PaymentsFixture(lab, GroupMode.KIP_848, 1);
        payments.config.put(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG, "only");
        try (var a = payments.start("A")) {
            a.awaitCaughtUp();
            payments.config.put(ConsumerConfig.KEY_DESERIALIZER_CLASS_CONFIG, CountsConsumers.class);
            try (var b = payments.start("B")) {
                b.await("B to be refused and to try again", () -> CountsConsumers.made.get() > 1);
                a.close();
                payments.pay(3);
                b.awaitCaughtUp();
            }
        }
        payments.assertEachPaymentCountedOnce();
    }

    /** Each KafkaConsumer makes one. */
    public static final class CountsConsumers extends StringDeserializer {
        static final AtomicInteger made = new AtomicInteger();

        public CountsConsumers() {
            made.incrementAndGet();
        }
    }
}
