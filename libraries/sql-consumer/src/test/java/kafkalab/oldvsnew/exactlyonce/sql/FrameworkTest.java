package kafkalab.oldvsnew.exactlyonce.sql;

import static kafkalab.oldvsnew.exactlyonce.sql.SqlHandler.Outcome.COMMITTED;
import static kafkalab.oldvsnew.exactlyonce.sql.SqlHandler.Outcome.FAILED;
import static kafkalab.support.GroupMode.CLASSIC_EAGER;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import kafkalab.support.Lab;
import kafkalab.support.junit.LabTest;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.config.provider.FileConfigProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What pools, frameworks and configuration systems do around the SQL consumer without being asked. */
@LabTest
class FrameworkTest {
    @Test
    void anSqlExceptionInsideAnUncheckedOneIsRetried(Lab lab) throws SQLException {
        PaymentsFixture payments = threePayments(lab);
        AtomicBoolean failOnce = new AtomicBoolean(true);
        var likeJdbcTemplate = PaymentHandler.then((transaction, record) -> {
            if (failOnce.getAndSet(false)) {
                throw new IllegalStateException("could not execute", new SQLException("deadlock detected"));
            }
        });

        try (var a = payments.start("A", payments.database, likeJdbcTemplate)) {
            a.awaitCaughtUp();
            assertThat(a.outcomes).startsWith(FAILED);
        }

        payments.assertEachPaymentCountedOnce();
    }

    @ParameterizedTest
    @ValueSource(strings = {"commit", "rollback", "setAutoCommit"})
    void aHandlerCannotEndTheTransaction(String call, Lab lab) throws SQLException {
        PaymentsFixture payments = threePayments(lab);
        var handler = PaymentHandler.then((transaction, record) -> {
            if (record.offset() > 0) {
                throw new IllegalStateException("a crash, with the offsets stored and one result of three");
            }
            switch (call) {
                case "commit" -> transaction.commit();
                case "rollback" -> transaction.rollback();
                default -> transaction.setAutoCommit(true);
            }
        });

        try (var a = payments.start("A", payments.database, handler)) {
            assertThat(a.awaitFailure()).hasMessageContaining("The handler called " + call);
        }

        assertThat(payments.stored(0)).isZero();
        assertThat(payments.amounts()).isEmpty();
    }

    @Test
    void aTransactionThatWasRolledBackUnderTheHandlerCommitsNothing(Lab lab) throws SQLException {
        PaymentsFixture payments = threePayments(lab);
        AtomicBoolean once = new AtomicBoolean(true);
        var handler = PaymentHandler.then((transaction, record) -> {
            if (once.getAndSet(false)) {
                transaction.unwrap(Connection.class).rollback();
            }
        });

        try (var a = payments.start("A", payments.database, handler)) {
            a.awaitCaughtUp();
            assertThat(a.outcomes).startsWith(FAILED);
        }

        payments.assertEachPaymentCountedOnce();
    }

    @Test
    void aPoolOfOneConnectionIsEnoughThoughTheHandlerClosesIt(Lab lab) throws SQLException {
        PaymentsFixture payments = threePayments(lab);
        try (HikariDataSource pool = payments.database.poolOfOne();
                var a = payments.start("A", pool::getConnection, PaymentHandler.then((sql, record) -> sql.close()))) {
            a.awaitCaughtUp();
        }

        payments.assertEachPaymentCountedOnce();
    }

    @Test
    void groupsWhoseIdIsTheSamePlaceholderHaveRowsOfTheirOwn(Lab lab) throws SQLException, IOException {
        PaymentsFixture payments = threePayments(lab);
        Path file = lab.folder().resolve("group.properties");
        useGroupFrom(file, payments);
        for (String group : List.of(lab.group("audit"), payments.group)) {
            Files.writeString(file, "id=" + group);
            try (var a = payments.start("A")) {
                a.await("a batch of " + group, () -> a.outcomes.contains(COMMITTED));
            }
        }

        assertThat(payments.stored(0)).isEqualTo(3);
        assertThat(payments.amounts()).containsExactly(1L, 1L, 2L, 2L, 3L, 3L);
    }

    @Test
    void aRowUnderAPlaceholderStopsItWithARepairThatWorks(Lab lab) throws SQLException, IOException {
        PaymentsFixture payments = threePayments(lab);
        String placeholder =
                useGroupFrom(Files.writeString(lab.folder().resolve("g"), "id=" + payments.group), payments);
        payments.database.inTransaction(
                sql -> new OffsetTable(placeholder).start(sql, payments.partition(0), payments.topicId(), 2));

        try (var a = payments.start("A")) {
            payments.runTheRepairIn(a.awaitFailure());
        }
        try (var b = payments.start("B")) {
            b.awaitCaughtUp();
        }

        assertThat(payments.amounts()).containsExactly(3L);
    }

    private static String useGroupFrom(Path file, PaymentsFixture payments) {
        // Kafka splits a placeholder at its colons, so a Windows drive letter must go.
        String placeholder = "${file:" + file.toString().replaceFirst("^\\w:", "") + ":id}";
        payments.config.put("config.providers", "file");
        payments.config.put("config.providers.file.class", FileConfigProvider.class.getName());
        payments.config.put(ConsumerConfig.GROUP_ID_CONFIG, placeholder);
        return placeholder;
    }

    private static PaymentsFixture threePayments(Lab lab) throws SQLException {
        PaymentsFixture payments = new PaymentsFixture(lab, CLASSIC_EAGER, 1);
        payments.pay(3);
        return payments;
    }
}
