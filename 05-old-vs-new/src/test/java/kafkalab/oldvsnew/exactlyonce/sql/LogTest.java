package kafkalab.oldvsnew.exactlyonce.sql;

import static kafkalab.support.GroupMode.CLASSIC_EAGER;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import kafkalab.oldvsnew.exactlyonce.Transactions;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.junit.BothProtocols;
import kafkalab.support.junit.LabTest;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.junit.jupiter.api.Test;

/** Where the SQL consumer starts, and what it does when the log is not what its row says. */
@LabTest
class LogTest {
    @BothProtocols
    void anOffsetBelowTheLogsStartStopsIt(GroupMode mode, Lab lab) throws SQLException {
        Rig rig = new Rig(lab, mode, 1);
        rig.pay(10);
        rig.addRow(0, 3);
        var deletion = lab.admin().deleteRecords(Map.of(rig.partition(0), RecordsToDelete.beforeOffset(7)));
        Deadline.get("records to be deleted", deletion.all());

        assertStops(rig, "is 3, and its log starts at 7 and ends at 10");
        assertThat(rig.stored(0)).isEqualTo(3);
    }

    @BothProtocols
    void anOffsetPastTheLogsEndStopsIt(GroupMode mode, Lab lab) throws SQLException {
        Rig rig = new Rig(lab, mode, 1);
        rig.pay(10);
        rig.addRow(0, 25);

        assertStops(rig, "is 25, and its log starts at 0 and ends at 10");
    }

    @Test
    void theStoredLeaderEpochLetsKafkaReportALogThatWasCut(Lab lab) throws SQLException {
        Rig rig = new Rig(lab, CLASSIC_EAGER, 1);
        rig.pay(10);
        rig.addRow(0, 0);
        StoredOffset start = rig.row(0).orElseThrow();
        StoredOffset beyond = new StoredOffset(start.topicId(), 25, Optional.of(0));
        rig.database.inTransaction(sql -> new OffsetTable(rig.group).move(sql, rig.partition(0), start, beyond));

        assertStops(rig, "is 25, and its log starts at 0 and ends at 10. The log was cut");
    }

    @Test
    void aTopicThatWasCreatedAgainStopsItThoughTheOffsetIsInRange(Lab lab) throws SQLException {
        Rig rig = new Rig(lab, CLASSIC_EAGER, 1);
        rig.addRow(0, 5);
        String oldId = rig.topicId();
        createAgain(rig);
        rig.pay(10);

        assertStops(
                rig,
                "is 5, and its log starts at 0 and ends at 10. The topic was created again: its id is " + rig.topicId()
                        + ", not " + oldId);
    }

    @Test
    void aTopicThatIsCreatedAgainUnderARunningConsumerStopsIt(Lab lab) throws SQLException {
        lab.requireLogDeletion();
        Rig rig = new Rig(lab, CLASSIC_EAGER, 1);
        rig.pay(3);
        // With no heartbeat the consumer hears of no rebalance, so only the check of each batch can notice.
        rig.config.put(ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, 40_000);
        CountDownLatch holding = new CountDownLatch(1);
        CountDownLatch replaced = new CountDownLatch(1);
        var slow = new Rig.Payments() {
            @Override
            public void beforeBatch(ConsumerRecords<String, String> batch) {
                holding.countDown();
                Deadline.await("the topic to be replaced", replaced);
            }
        };

        try (var a = rig.start("A", rig.database, slow)) {
            Deadline.await("a batch", holding);
            createAgain(rig);
            rig.pay(10);
            replaced.countDown();
            assertThat(a.awaitFailure()).hasMessageContaining("The topic was created again");
        }

        assertThat(rig.ledger.amounts()).isEmpty();
    }

    @Test
    void latestIsDecidedOnceAndNotAtEachStart(Lab lab) throws SQLException {
        Rig rig = new Rig(lab, CLASSIC_EAGER, 1);
        rig.config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "latest");
        rig.pay(3);
        try (var a = rig.start("A")) {
            a.awaitCaughtUp();
        }
        rig.pay(2);
        try (var b = rig.start("B")) {
            b.awaitCaughtUp();
        }

        assertThat(rig.ledger.amounts()).containsExactly(4L, 5L);
    }

    @Test
    void noneRefusesAPartitionWithNoRow(Lab lab) throws SQLException {
        Rig rig = new Rig(lab, CLASSIC_EAGER, 1);
        rig.config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
        rig.pay(3);

        assertStops(rig, "has no row for " + rig.partition(0));
    }

    @BothProtocols
    void abortedRecordsAreSkippedAndTheOffsetPassesThem(GroupMode mode, Lab lab) throws SQLException {
        Rig rig = new Rig(lab, mode, 1);
        Transactions transactions = new Transactions(lab);
        try (var producer = transactions.producer(rig.group);
                var a = rig.start("A")) {
            producer.initTransactions();
            producer.beginTransaction();
            Deadline.get("a payment to be written", producer.send(new ProducerRecord<>(rig.topic, "1")));
            producer.commitTransaction();
            a.await("the committed payment and its marker", () -> rig.stored(0) == 2);

            producer.beginTransaction();
            Deadline.get("a payment to be written", producer.send(new ProducerRecord<>(rig.topic, "100")));
            producer.abortTransaction();
            a.await("the aborted payment and its marker", () -> rig.stored(0) == 4);
        }

        assertThat(rig.ledger.amounts()).containsExactly(1L);
        assertThat(rig.row(0).orElseThrow().leaderEpoch()).isPresent();
    }

    private static void assertStops(Rig rig, String message) throws SQLException {
        try (var a = rig.start("A")) {
            assertThat(a.awaitFailure())
                    .isInstanceOf(CannotContinueException.class)
                    .hasMessageContaining(message);
        }
        assertThat(rig.ledger.amounts()).isEmpty();
    }

    private static void createAgain(Rig rig) {
        rig.lab.requireLogDeletion();
        Deadline.get(
                "the topic to be deleted",
                rig.lab.admin().deleteTopics(List.of(rig.topic)).all());
        Deadline.until("the broker to forget the topic", () -> {
            try {
                rig.topicId();
                return false;
            } catch (UnknownTopicOrPartitionException gone) {
                return true;
            }
        });
        rig.lab.topics().create(rig.topic, 1, Map.of());
    }
}
