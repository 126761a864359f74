package kafkalab.oldvsnew.exactlyonce.sql;

import static kafkalab.support.GroupMode.CLASSIC_EAGER;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import kafkalab.oldvsnew.exactlyonce.sql.SqlHandler.Outcome;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.junit.BothProtocols;
import kafkalab.support.junit.LabTest;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where the SQL consumer starts, and what it does when the log is not what its row says. */
@LabTest
class LogTest {
    @BothProtocols
    void anOffsetBelowTheLogsStartStopsIt(GroupMode mode, Lab lab) throws SQLException {
        PaymentsFixture payments = new PaymentsFixture(lab, mode, 1);
        payments.pay(10);
        payments.addRow(0, 3);
        var deletion = lab.admin().deleteRecords(Map.of(payments.partition(0), RecordsToDelete.beforeOffset(7)));
        Deadline.get("records to be deleted", deletion.all());

        assertStops(payments, "is 3, and its log starts at 7 and ends at 10. Records were deleted");
        assertThat(payments.stored(0)).isEqualTo(3);
    }

    @BothProtocols
    void anOffsetPastTheLogsEndStopsIt(GroupMode mode, Lab lab) throws SQLException {
        PaymentsFixture payments = new PaymentsFixture(lab, mode, 1);
        payments.pay(10);
        payments.addRow(0, 25);

        assertStops(payments, "is 25, and its log starts at 0 and ends at 10");
    }

    @Test
    void theStoredLeaderEpochLetsKafkaReportALogThatWasCut(Lab lab) throws SQLException {
        PaymentsFixture payments = new PaymentsFixture(lab, CLASSIC_EAGER, 1);
        payments.pay(10);
        payments.addRow(0, 0);
        StoredOffset start = payments.row(0).orElseThrow();
        StoredOffset beyond = new StoredOffset(start.topicId(), 25, Optional.of(0));
        payments.database.inTransaction(
                sql -> new OffsetTable(payments.group).move(sql, payments.partition(0), start, beyond));

        assertStops(payments, "is 25, and its log starts at 0 and ends at 10. The log was cut");
    }

    @Test
    void aTopicThatWasCreatedAgainStopsItWithARepairThatWorks(Lab lab) throws SQLException {
        PaymentsFixture payments = new PaymentsFixture(lab, CLASSIC_EAGER, 1);
        payments.addRow(0, 5);
        String oldId = payments.topicId();
        createAgain(payments);
        payments.pay(10);

        try (var a = payments.start("A")) {
            Throwable failure = a.awaitFailure();
            assertThat(failure).hasMessageContaining("created again: its id is %s, not %s", payments.topicId(), oldId);
            payments.runTheRepairIn(failure);
        }
        try (var b = payments.start("B")) {
            b.awaitCaughtUp();
        }

        payments.assertEachPaymentCountedOnce();
    }

    /** The member holds its old position, 3, while the new topic grows to less than that, or to just that. */
    @ParameterizedTest
    @CsvSource({"CLASSIC_EAGER, 2", "CLASSIC_EAGER, 3", "CLASSIC_COOPERATIVE, 3", "KIP_848, 2", "KIP_848, 3"})
    void aNewTopicIsNoticedThoughItGivesNoRecordAtTheOldPosition(GroupMode mode, int count, Lab lab)
            throws SQLException {
        lab.requireLogDeletion();
        PaymentsFixture payments = new PaymentsFixture(lab, mode, 1);
        payments.pay(3);
        var replacesTheTopic = new PaymentHandler() {
            @Override
            public void afterBatch(ConsumerRecords<String, String> batch, Outcome outcome) {
                createAgain(payments);
                payments.pay(count);
            }
        };

        try (var a = payments.start("A", payments.database, replacesTheTopic)) {
            assertThat(a.awaitFailure()).hasMessageContaining("The topic was created again");
        }

        assertThat(payments.amounts()).containsExactly(1L, 2L, 3L);
    }

    @Test
    void aTopicThatIsCreatedAgainUnderARunningConsumerStopsIt(Lab lab) throws SQLException {
        lab.requireLogDeletion();
        PaymentsFixture payments = new PaymentsFixture(lab, CLASSIC_EAGER, 1);
        payments.pay(3);
        // With no heartbeat the consumer hears of no rebalance, so only the check of each batch can notice.
        payments.config.put(ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, 40_000);
        CountDownLatch holding = new CountDownLatch(1);
        CountDownLatch replaced = new CountDownLatch(1);
        var slow = new PaymentHandler() {
            @Override
            public void beforeBatch(ConsumerRecords<String, String> batch) {
                holding.countDown();
                Deadline.await("the topic to be replaced", replaced);
            }
        };

        try (var a = payments.start("A", payments.database, slow)) {
            Deadline.await("a batch", holding);
            createAgain(payments);
            payments.pay(10);
            replaced.countDown();
            assertThat(a.awaitFailure()).hasMessageContaining("The topic was created again");
        }

        assertThat(payments.amounts()).isEmpty();
    }

    @Test
    void latestIsDecidedOnceAndNotAtEachStart(Lab lab) throws SQLException {
        PaymentsFixture payments = new PaymentsFixture(lab, CLASSIC_EAGER, 1);
        payments.config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "latest");
        payments.pay(3);
        try (var a = payments.start("A")) {
            a.awaitCaughtUp();
        }
        payments.pay(2);
        try (var b = payments.start("B")) {
            b.awaitCaughtUp();
        }

        assertThat(payments.amounts()).containsExactly(4L, 5L);
    }

    @Test
    void noneRefusesAPartitionWithNoRow(Lab lab) throws SQLException {
        PaymentsFixture payments = new PaymentsFixture(lab, CLASSIC_EAGER, 1);
        payments.config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
        payments.pay(3);

        assertStops(payments, "has no row for " + payments.partition(0));
    }

    @BothProtocols
    void abortedRecordsAreSkippedAndTheOffsetPassesThem(GroupMode mode, Lab lab) throws SQLException {
        PaymentsFixture payments = new PaymentsFixture(lab, mode, 1);
        try (var producer = transactionalProducer(payments);
                var a = payments.start("A")) {
            producer.initTransactions();
            producer.beginTransaction();
            Deadline.get("a payment to be written", producer.send(new ProducerRecord<>(payments.topic, "1")));
            producer.commitTransaction();
            a.await("the committed payment and its marker", () -> payments.stored(0) == 2);

            producer.beginTransaction();
            Deadline.get("a payment to be written", producer.send(new ProducerRecord<>(payments.topic, "100")));
            producer.abortTransaction();
            a.await("the aborted payment and its marker", () -> payments.stored(0) == 4);
        }

        assertThat(payments.amounts()).containsExactly(1L);
        assertThat(payments.row(0).orElseThrow().leaderEpoch()).isPresent();
    }

    @Test
    void abortedRecordsAreAppliedIfTheCodeAsksForThem(Lab lab) throws SQLException {
        PaymentsFixture payments = new PaymentsFixture(lab, CLASSIC_EAGER, 1);
        payments.config.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_uncommitted");
        try (var producer = transactionalProducer(payments);
                var a = payments.start("A", payments.builder().readUncommitted())) {
            producer.initTransactions();
            producer.beginTransaction();
            Deadline.get("a payment to be written", producer.send(new ProducerRecord<>(payments.topic, "100")));
            producer.abortTransaction();
            a.await("the aborted payment and its marker", () -> payments.stored(0) == 2);
        }

        assertThat(payments.amounts()).containsExactly(100L);
    }

    private static KafkaProducer<String, String> transactionalProducer(PaymentsFixture payments) {
        payments.lab.requireLabBroker("would leave a transactional id behind");
        Map<String, Object> config = payments.lab.connection();
        config.put(ProducerConfig.TRANSACTIONAL_ID_CONFIG, payments.group);
        return new KafkaProducer<>(config, new StringSerializer(), new StringSerializer());
    }

    private static void assertStops(PaymentsFixture payments, String message) throws SQLException {
        try (var a = payments.start("A")) {
            assertThat(a.awaitFailure())
                    .isInstanceOf(CannotContinueException.class)
                    .hasMessageContaining(message);
        }
        assertThat(payments.amounts()).isEmpty();
    }

    private static void createAgain(PaymentsFixture payments) {
        payments.lab.requireLogDeletion();
        Deadline.get(
                "the topic to be deleted",
                payments.lab.admin().deleteTopics(List.of(payments.topic)).all());
        Deadline.until("the broker to forget the topic", () -> {
            try {
                payments.topicId();
                return false;
            } catch (UnknownTopicOrPartitionException gone) {
                return true;
            }
        });
        payments.lab.topics().create(payments.topic, 1, Map.of());
    }
}
