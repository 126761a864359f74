package kafkalab.oldvsnew.exactlyonce.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static kafkalab.oldvsnew.exactlyonce.sql.SqlHandler.Outcome.COMMITTED;
import static kafkalab.oldvsnew.exactlyonce.sql.SqlHandler.Outcome.FAILED;
import static kafkalab.support.GroupMode.CLASSIC_EAGER;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.ConnectException;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.junit.EachGroupMode;
import kafkalab.support.junit.LabTest;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Deserializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The SQL consumer when one record cannot be applied, or cannot be decoded. */
@LabTest
class BadRecordTest {
    private static final String KEYED_TABLE = "CREATE TABLE seen (id BIGINT PRIMARY KEY)";

    /** The fourth record repeats the key of the first. */
    private static final SqlHandler<String, String> INSERT_KEY = (transaction, record) ->
            TestDatabase.execute(transaction, "INSERT INTO seen VALUES (" + record.offset() % 3 + ")");

    @OnPostgres
    @ParameterizedTest
    @ValueSource(ints = {1, 500})
    void anErrorThatTheHandlerIgnoresFailsTheBatchWithItsCause(int batchSize, Lab lab) throws SQLException {
        PaymentsFixture payments = fourPaymentsAndAKeyedTable(lab);
        payments.config.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, batchSize);
        var ignoresDuplicates = PaymentHandler.then((transaction, record) -> {
            try {
                INSERT_KEY.apply(transaction, record);
            } catch (SQLException duplicate) {
                assertThat(duplicate.getSQLState()).isEqualTo("23505");
            }
        });

        try (var a = payments.start("A", payments.database, ignoresDuplicates)) {
            assertThat(a.awaitFailure()).hasMessageContainingAll("offset 3 of " + payments.partition(0), "seen_pkey");
            assertThat(a.outcomes).filteredOn(COMMITTED::equals).hasSize(3);
        }

        assertThat(payments.amounts()).containsExactly(1L, 2L, 3L);
        assertThat(lab.groups().committed(payments.group)).containsEntry(payments.partition(0), 3L);
    }

    @Test
    void aSavepointLetsTheHandlerGoOnAfterAnError(Lab lab) throws SQLException {
        PaymentsFixture payments = fourPaymentsAndAKeyedTable(lab);
        var handler = PaymentHandler.then((transaction, record) -> {
            Savepoint before = transaction.setSavepoint();
            try {
                INSERT_KEY.apply(transaction, record);
            } catch (SQLException duplicate) {
                transaction.rollback(before);
            }
        });

        try (var a = payments.start("A", payments.database, handler)) {
            a.awaitCaughtUp();
        }

        payments.assertEachPaymentCountedOnce();
    }

    @Test
    void aFailedConstraintIsBlamedOnItsRecordAndTheRowStopsJustBeforeIt(Lab lab) throws SQLException {
        PaymentsFixture payments = new PaymentsFixture(lab, CLASSIC_EAGER, 3);
        payments.pay(12);
        payments.config.put(ConsumerConfig.RETRY_BACKOFF_MS_CONFIG, 1);
        payments.database.execute("DROP TABLE payments", "CREATE TABLE payments (amount BIGINT CHECK (amount <> 8))");

        try (var a = payments.start("A")) {
            assertThat(a.awaitFailure())
                    .hasMessageContaining(
                            "Gave up on [%s] after 8 attempts, at offset 2 of %1$s", payments.partition(1));
        }

        assertThat(payments.stored(1)).isEqualTo(2);
        assertThat(payments.amounts()).contains(2L, 5L).doesNotContain(11L).doesNotHaveDuplicates();
    }

    @OnPostgres
    @Test
    void aConstraintThatIsCheckedOnlyAtTheCommitIsBlamedOnItsRecordToo(Lab lab) throws SQLException {
        PaymentsFixture payments = fourPaymentsAndAKeyedTable(lab);
        payments.database.execute("DROP TABLE seen", "CREATE TABLE seen (id BIGINT UNIQUE INITIALLY DEFERRED)");

        try (var a = payments.start("A", payments.database, PaymentHandler.then(INSERT_KEY))) {
            assertThat(a.awaitFailure()).hasMessageContaining("offset 3 of " + payments.partition(0));
        }
    }

    @EachGroupMode
    void theBytesOfAnUndecodableRecordAreStoredInTheTransactionThatPassesIt(GroupMode mode, Lab lab)
            throws SQLException {
        PaymentsFixture payments = twoUndecodableAmongFour(lab, mode);
        payments.database.execute("CREATE TABLE refused (at_offset BIGINT, size BIGINT)");
        AtomicBoolean failOnce = new AtomicBoolean(true);
        UndecodableHandler park = (transaction, record, cause) -> {
            assertThat(cause).isInstanceOf(NumberFormatException.class);
            assertThat(record.key()).isNull();
            assertThat(new String(record.value(), UTF_8)).isIn("one", "three");
            TestDatabase.execute(
                    transaction, "INSERT INTO refused VALUES (" + record.offset() + ", " + record.value().length + ")");
            if (failOnce.getAndSet(false)) {
                throw new SQLException("disk full");
            }
        };

        try (var a = payments.start("A", payments.builder().onUndecodable(park))) {
            a.awaitCaughtUp();
        }

        payments.assertEachPaymentCountedOnce();
        assertThat(payments.database.numbers("SELECT at_offset FROM refused ORDER BY 1"))
                .containsExactly(2L, 3L);
        assertThat(payments.database.numbers("SELECT size FROM refused ORDER BY 1"))
                .containsExactly(3L, 5L);
    }

    @Test
    void byDefaultAnUndecodableRecordStopsItAndTheMessageNamesTheRemedy(Lab lab) throws SQLException {
        PaymentsFixture payments = twoUndecodableAmongFour(lab, CLASSIC_EAGER);

        try (var a = payments.start("A")) {
            assertThat(a.awaitFailure())
                    .hasMessageContainingAll("offset 2 of " + payments.partition(0), "onUndecodable");
        }

        assertThat(payments.stored(0)).isEqualTo(2);
    }

    @Test
    void aDeserializerThatCannotReachItsRegistryIsTriedAgain(Lab lab) throws SQLException {
        PaymentsFixture payments = new PaymentsFixture(lab, CLASSIC_EAGER, 1);
        payments.pay(3);
        payments.config.put(ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG, RegistryAwayAtFirst.class);

        try (var a = payments.start("A")) {
            a.awaitCaughtUp();
            assertThat(a.outcomes).startsWith(FAILED);
        }

        payments.assertEachPaymentCountedOnce();
    }

    private static PaymentsFixture fourPaymentsAndAKeyedTable(Lab lab) throws SQLException {
        PaymentsFixture payments = new PaymentsFixture(lab, CLASSIC_EAGER, 1);
        payments.pay(4);
        payments.config.put(ConsumerConfig.RETRY_BACKOFF_MS_CONFIG, 1);
        payments.database.execute(KEYED_TABLE);
        return payments;
    }

    private static PaymentsFixture twoUndecodableAmongFour(Lab lab, GroupMode mode) throws SQLException {
        PaymentsFixture payments = new PaymentsFixture(lab, mode, 1);
        payments.pay(2);
        lab.send(List.of(new ProducerRecord<>(payments.topic, "one"), new ProducerRecord<>(payments.topic, "three")));
        payments.pay(2);
        payments.config.put(ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG, DigitsOnly.class);
        return payments;
    }

    public static final class DigitsOnly implements Deserializer<String> {
        @Override
        public String deserialize(String topic, byte[] data) {
            return String.valueOf(Long.parseLong(new String(data, UTF_8)));
        }
    }

    public static final class RegistryAwayAtFirst implements Deserializer<String> {
        private int calls;

        @Override
        public String deserialize(String topic, byte[] data) {
            if (++calls <= 3) {
                throw new SerializationException("Cannot fetch the schema", new ConnectException("refused"));
            }
            return new String(data, UTF_8);
        }
    }
}
