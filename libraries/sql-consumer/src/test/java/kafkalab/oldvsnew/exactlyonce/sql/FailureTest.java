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
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import kafkalab.support.Deadline;
import kafkalab.support.Lab;
import kafkalab.support.junit.LabTest;
import kafkalab.support.network.CuttableNetwork;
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
                    .hasMessage(
                            "Gave up on [%s] after 8 attempts, at offset 0 of %1$s: disk full", payments.partition(0));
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
            assertThat(a.awaitFailure())
                    .hasMessage("a bug")
                    .hasStackTraceContaining("The handler failed at offset 2 of " + payments.partition(0));
        }

        assertThat(payments.stored(0)).isZero();
        assertThat(payments.amounts()).isEmpty();
        assertThat(lab.groups().committed(payments.group).getOrDefault(payments.partition(0), 0L))
                .isZero();
    }

    @Test
    void aSecondRunAfterAFailureGoesOnFromTheTable(Lab lab) throws SQLException {
        PaymentsFixture payments = new PaymentsFixture(lab, CLASSIC_EAGER, 1);
        payments.pay(4);
        Set<Long> fatal = new HashSet<>(Set.of(1L, 3L));
        var handler = PaymentHandler.then((transaction, record) -> {
            if (fatal.remove(record.offset())) {
                throw new IllegalStateException("a bug at " + record.offset());
            }
        });
        payments.config.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 1);

        try (var consumer = new SqlConsumer<>(payments.config, payments.database, handler)) {
            assertThatThrownBy(() -> consumer.run(List.of(payments.topic))).hasMessage("a bug at 1");
            assertThatThrownBy(() -> consumer.run(List.of(payments.topic))).hasMessage("a bug at 3");
        }

        assertThat(payments.amounts()).containsExactly(1L, 2L, 3L);
    }

    @Test
    void theCountOfAttemptsStartsAgainOnceTheDatabaseHasAnswered(Lab lab) throws SQLException {
        PaymentsFixture payments = new PaymentsFixture(lab, CLASSIC_EAGER, 1);
        payments.config.put(ConsumerConfig.RETRY_BACKOFF_MS_CONFIG, 1);
        AtomicInteger refusalsLeft = new AtomicInteger(7);
        Database flaky = () -> {
            if (refusalsLeft.getAndDecrement() > 0) {
                throw new SQLException("connection refused");
            }
            return payments.database.connect();
        };

        try (var a = payments.start("A", flaky, new PaymentHandler())) {
            a.awaitCaughtUp();
            refusalsLeft.set(7);
            payments.pay(3);
            a.awaitCaughtUp();
            assertThat(a.outcomes).startsWith(FAILED);
        }

        payments.assertEachPaymentCountedOnce();
    }

    @Test
    void anOutageOfTheBrokerIsWaitedOut(Lab lab) throws SQLException {
        PaymentsFixture payments = new PaymentsFixture(lab, CLASSIC_EAGER, 1);
        payments.pay(3);
        payments.config.put(ConsumerConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, 500);
        payments.config.put(ConsumerConfig.REQUEST_TIMEOUT_MS_CONFIG, 500);
        payments.config.put(ConsumerConfig.RETRY_BACKOFF_MS_CONFIG, 1);
        StallingHandler handler = new StallingHandler();

        try (CuttableNetwork network = payments.cuttableNetwork();
                var a = payments.start("A", payments.database, handler)) {
            Deadline.await("a batch", handler.stalled);
            network.silence();
            handler.wake.countDown();
            Deadline.pause(Duration.ofMillis(500).multipliedBy(Retries.ATTEMPTS + 3)); // The outage.
            network.restore();
            a.awaitCaughtUp();
        }

        payments.assertEachPaymentCountedOnce();
    }

    @Test
    void aHealthyPartitionDoesNotHideOneThatKeepsFailing() {
        TopicPartition sick = new TopicPartition("payments", 0);
        TopicPartition healthy = new TopicPartition("payments", 1);
        Retries retries = new Retries();

        for (int attempt = 1; attempt <= 8; attempt++) {
            assertThat(retries.failed(Map.of(sick, at(5), healthy, at(attempt))))
                    .isEqualTo(attempt);
        }

        assertThat(retries.failed(Map.of(sick, at(6)))).as("after progress").isEqualTo(1);
    }

    @Test
    void theWaitDoubles() {
        assertThat(IntStream.range(1, 8)
                        .mapToObj(n ->
                                Retries.waitAfter(n, Duration.ofMillis(100)).toMillis()))
                .containsExactly(100L, 200L, 400L, 800L, 1600L, 3200L, 6400L);
    }

    private static StoredOffset at(long next) {
        return new StoredOffset("id", next, Optional.empty());
    }
}
