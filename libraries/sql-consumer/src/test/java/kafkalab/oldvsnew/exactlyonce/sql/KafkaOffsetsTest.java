package kafkalab.oldvsnew.exactlyonce.sql;

import static kafkalab.support.GroupMode.CLASSIC_EAGER;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.Map;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.junit.EachGroupMode;
import kafkalab.support.junit.LabTest;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.junit.jupiter.api.Test;

/** A group that has so far kept its offsets in Kafka, and so has no rows. Partition 0 holds the odd amounts. */
@LabTest
class KafkaOffsetsTest {
    @EachGroupMode
    void itStopsAndNamesTheTwoChoices(GroupMode mode, Lab lab) throws SQLException {
        PaymentsFixture payments = committedInKafka(lab, mode, 2);
        payments.config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest"); // Most configs say so anyway.

        try (var a = payments.start("A")) {
            assertThat(a.awaitFailure())
                    .isInstanceOf(CannotContinueException.class)
                    .hasMessageContainingAll("committed offset 2", "resumeFromKafkaOffsets()", "ignoreKafkaOffsets()");
        }

        assertThat(payments.row(0)).isEmpty();
        assertThat(payments.amounts()).isEmpty();
    }

    @EachGroupMode
    void itResumesFromThemIfTold(GroupMode mode, Lab lab) throws SQLException {
        PaymentsFixture payments = committedInKafka(lab, mode, 2);

        try (var a = payments.start("A", payments.builder().resumeFromKafkaOffsets())) {
            a.awaitCaughtUp();
        }

        assertThat(payments.amounts()).containsExactly(2L, 4L, 5L, 6L);
    }

    @Test
    void itIgnoresThemIfTold(Lab lab) throws SQLException {
        PaymentsFixture payments = committedInKafka(lab, CLASSIC_EAGER, 2);

        try (var a = payments.start("A", payments.builder().ignoreKafkaOffsets())) {
            a.awaitCaughtUp();
        }

        payments.assertEachPaymentCountedOnce();
    }

    @Test
    void itAsksForNoChoiceIfBothMeanTheSame(Lab lab) throws SQLException {
        PaymentsFixture payments = committedInKafka(lab, CLASSIC_EAGER, 0);

        try (var a = payments.start("A")) {
            a.awaitCaughtUp();
        }

        payments.assertEachPaymentCountedOnce();
    }

    @Test
    void kafkasCopyCatchesUpOnAPartitionThatHasNoNewRecords(Lab lab) throws SQLException {
        PaymentsFixture payments = committedInKafka(lab, CLASSIC_EAGER, 1);
        payments.addRow(0, 3);

        try (var a = payments.start("A")) {
            a.await("Kafka's copy", () -> lab.groups().committed(payments.group).get(payments.partition(0)) == 3);
        }

        assertThat(payments.amounts()).containsExactly(2L, 4L, 6L);
    }

    private static PaymentsFixture committedInKafka(Lab lab, GroupMode mode, long offset) throws SQLException {
        PaymentsFixture payments = new PaymentsFixture(lab, mode, 2);
        payments.pay(6);
        var commit = Map.of(payments.partition(0), new OffsetAndMetadata(offset));
        Deadline.get(
                "Kafka's offsets",
                lab.admin().alterConsumerGroupOffsets(payments.group, commit).all());
        return payments;
    }
}
