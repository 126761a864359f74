package kafkalab.oldvsnew.exactlyonce.sql;

import static kafkalab.oldvsnew.exactlyonce.sql.SqlHandler.Outcome.FAILED;
import static kafkalab.support.GroupMode.CLASSIC_EAGER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import kafkalab.support.Lab;
import kafkalab.support.junit.LabTest;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

/** The SQL consumer when the database or the handler fails. */
@LabTest
class FailureTest {
    @Test
    void aFailureMidBatchRewindsEveryPartitionOfTheBatch(Lab lab) throws SQLException {
        PaymentsFixture payments = new PaymentsFixture(lab, CLASSIC_EAGER, 3);
        payments.pay(12);
        var failsOnce = new PaymentHandler() {
            private final Set<Integer> touched = new HashSet<>();

            @Override
            public void apply(Connection transaction, ConsumerRecord<String, String> record) throws SQLException {
                super.apply(transaction, record);
                // One partition is written, one is begun and one is untouched.
                if (touched.add(record.partition()) && touched.size() == 2) {
                    try (Statement sql = transaction.createStatement()) {
                        sql.execute("INSERT INTO payments (amount) VALUES (NULL)");
                    }
                }
            }

            @Override
            public void beforeBatch(ConsumerRecords<String, String> batch) {
                if (outcomes.isEmpty()) {
                    assertThat(batch.partitions()).hasSize(3);
                }
            }
        };

        try (var a = payments.start("A", payments.database, failsOnce)) {
            a.awaitCaughtUp();
            assertThat(a.outcomes).startsWith(FAILED).containsOnlyOnce(FAILED);
        }

        payments.assertEachPaymentCountedOnce();
    }

    @Test
    void aCommitThatWorkedButReportedAnErrorIsNotRepeated(Lab lab) throws SQLException {
        PaymentsFixture payments = new PaymentsFixture(lab, CLASSIC_EAGER, 1);
        payments.pay(10);
        payments.config.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 5);
        AtomicBoolean loseTheAnswer = new AtomicBoolean();
        Database flaky = new Database() {
            @Override
            public Connection connect() throws SQLException {
                return payments.database.connect();
            }

            @Override
            public <T> T inTransaction(Work<T> work) throws SQLException {
                T result = Database.super.inTransaction(work);
                if (loseTheAnswer.getAndSet(false)) {
                    throw new SQLException("connection reset");
                }
                return result;
            }
        };
        var handler = new PaymentHandler() {
            @Override
            public void beforeBatch(ConsumerRecords<String, String> batch) {
                loseTheAnswer.set(outcomes.isEmpty());
            }
        };

        try (var a = payments.start("A", flaky, handler)) {
            a.awaitCaughtUp();
            assertThat(a.outcomes).startsWith(FAILED).doesNotContain(SqlHandler.Outcome.FENCED);
        }

        payments.assertEachPaymentCountedOnce();
    }

    @Test
    void sqlThatAlwaysFailsStopsTheConsumer(Lab lab) throws SQLException {
        PaymentsFixture payments = new PaymentsFixture(lab, CLASSIC_EAGER, 1);
        payments.pay(3);
        payments.config.put(ConsumerConfig.RETRY_BACKOFF_MS_CONFIG, 1);
        var diskFull = new PaymentHandler() {
            @Override
            public void apply(Connection transaction, ConsumerRecord<String, String> record) throws SQLException {
                super.apply(transaction, record);
                throw new SQLException("disk full");
            }
        };

        try (var a = payments.start("A", payments.database, diskFull)) {
            assertThat(a.awaitFailure())
                    .isInstanceOf(CannotContinueException.class)
                    .hasMessage("Gave up on [%s] after 8 attempts: disk full", payments.partition(0));
            assertThat(a.outcomes).isEqualTo(Collections.nCopies(7, FAILED));
        }

        assertThat(payments.stored(0)).isZero();
        assertThat(payments.amounts()).isEmpty();
    }

    @Test
    void aBugInTheHandlerRollsBackAndStopsTheConsumer(Lab lab) throws SQLException {
        PaymentsFixture payments = new PaymentsFixture(lab, CLASSIC_EAGER, 1);
        payments.pay(3);
        var buggy = new PaymentHandler() {
            @Override
            public void apply(Connection transaction, ConsumerRecord<String, String> record) throws SQLException {
                super.apply(transaction, record);
                if (record.offset() == 2) {
                    throw new IllegalStateException("a bug");
                }
            }
        };

        try (var a = payments.start("A", payments.database, buggy)) {
            assertThat(a.awaitFailure()).hasMessage("a bug");
        }

        assertThat(payments.stored(0)).isZero();
        assertThat(payments.amounts()).isEmpty();
        assertThat(lab.groups().committed(payments.group)).isEmpty();
    }

    @Test
    void aHealthyPartitionDoesNotHideOneThatKeepsFailing() {
        var sick = List.of(new TopicPartition("payments", 0));
        var healthy = List.of(new TopicPartition("payments", 1));
        Retries retries = new Retries(Duration.ofMillis(100));
        SQLException failure = new SQLException("constraint violated");

        for (long wait : List.of(100L, 200L, 400L, 800L, 1600L, 3200L, 6400L)) {
            assertThat(retries.failed(sick, failure)).hasMillis(wait);
            retries.forget(healthy);
        }

        assertThatThrownBy(() -> retries.failed(sick, failure)).hasCause(failure);
        retries.forget(sick);
        assertThat(retries.failed(sick, failure)).hasMillis(100);
    }
}
