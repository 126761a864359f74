package kafkalab.oldvsnew.exactlyonce.sql;

import static kafkalab.oldvsnew.exactlyonce.sql.SqlHandler.Outcome.FAILED;
import static kafkalab.support.GroupMode.CLASSIC_EAGER;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import kafkalab.support.Deadline;
import kafkalab.support.Lab;
import kafkalab.support.junit.LabTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The network to the database goes silent in the middle of a transaction, with the offset's row locked. */
@LabTest
@OnPostgres
class SilentDatabaseTest {
    private final CountDownLatch silenced = new CountDownLatch(1);

    @Test
    void aStopNeedsNoAnswerFromTheDatabase(Lab lab) throws SQLException, IOException {
        PaymentsFixture payments = new PaymentsFixture(lab, CLASSIC_EAGER, 1);
        payments.pay(3);

        try (SilentRelay relay = new SilentRelay(payments.database);
                HikariDataSource pool = relay.database().poolOfOne();
                var a = payments.start("A", pool::getConnection, silencesOnce(relay))) {
            Deadline.await("the silence", silenced);
        }

        assertThat(payments.stored(0)).isZero();
        assertThat(payments.amounts()).isEmpty();
    }

    @Test
    void bothEndsGiveTheTransactionUpAndTheNextAttemptWorks(Lab lab) throws SQLException, IOException {
        PaymentsFixture payments = new PaymentsFixture(lab, CLASSIC_EAGER, 1);
        payments.pay(3);

        try (SilentRelay relay = new SilentRelay(payments.database);
                HikariDataSource pool = relay.database().poolOfOne();
                var a = payments.start(
                        "A",
                        SqlConsumer.builder(payments.config, pool::getConnection)
                                .transactionTimeout(Duration.ofSeconds(3)),
                        silencesOnce(relay))) {
            a.awaitCaughtUp();
            assertThat(a.outcomes).startsWith(FAILED);
        }

        payments.assertEachPaymentCountedOnce();
    }

    @ParameterizedTest
    @CsvSource({"0, 60000", "90000, 90000"})
    void postgresEndsAnIdleTransactionAfterAMinuteUnlessItHasALimitOfItsOwn(int own, long inEffect, Lab lab)
            throws SQLException {
        PaymentsFixture payments = new PaymentsFixture(lab, CLASSIC_EAGER, 1);
        payments.pay(1);
        String setting = "idle_in_transaction_session_timeout";
        var server = new TestDatabase(payments.database.url() + "&options=-c%20" + setting + "%3D" + own);
        var storesTheLimit = PaymentHandler.then((transaction, record) -> TestDatabase.execute(
                transaction,
                "INSERT INTO payments SELECT setting::BIGINT FROM pg_settings WHERE name = '" + setting + "'"));

        try (var a = payments.start("A", server, storesTheLimit)) {
            a.awaitCaughtUp();
        }

        assertThat(payments.amounts()).containsExactly(1L, inEffect);
    }

    private PaymentHandler silencesOnce(SilentRelay relay) {
        return PaymentHandler.then((transaction, record) -> {
            if (silenced.getCount() > 0) {
                relay.silenceOpenConnections();
                silenced.countDown();
            }
        });
    }
}
