package kafkalab.oldvsnew.exactlyonce.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import kafkalab.support.Deadline;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each step between an assignment and a fetch, on a real table and Kafka's mock consumer. */
class PositionsTest {
    private static final TopicPartition PAYMENTS = new TopicPartition("payments", 1);
    private static final TopicPartition REFUNDS = new TopicPartition("refunds", 1);
    private static final List<TopicPartition> BOTH = List.of(PAYMENTS, REFUNDS);
    private static final Uuid PAYMENTS_ID = new Uuid(7, 1);
    private static final Uuid REFUNDS_ID = new Uuid(7, 2);

    private final MockConsumer<String, String> consumer = new MockConsumer<>("none");
    private final OffsetTable table = new OffsetTable("ledger");
    private Database database;

    @AutoClose
    private Transactions transactions;

    @BeforeEach
    void anEmptyTable() throws SQLException {
        database = TestDatabase.create();
        database.inTransaction(sql -> {
            OffsetTable.create(sql);
            return null;
        });
        transactions = new Transactions(database, Deadline.DEFAULT, new StopSignal());
        consumer.assign(BOTH);
    }

    @Test
    void aPartitionIsPausedUntilItIsAtItsRow() throws SQLException {
        StoredOffset row = store(PAYMENTS, PAYMENTS_ID, 5);
        store(REFUNDS, REFUNDS_ID, 6);
        Positions positions = assigned("none");
        assertThat(consumer.paused()).containsExactlyInAnyOrderElementsOf(BOTH);
        assertThat(positions.unplaced()).containsExactlyInAnyOrderElementsOf(BOTH);
        assertThat(consumer.position(PAYMENTS))
                .as("a position that keeps poll from throwing")
                .isZero();

        positions.place();

        assertThat(consumer.paused()).isEmpty();
        assertThat(positions.unplaced()).isEmpty();
        assertThat(consumer.position(PAYMENTS)).isEqualTo(5);
        assertThat(positions.expected(List.of(PAYMENTS))).isEqualTo(Map.of(PAYMENTS, row));
    }

    @ParameterizedTest
    @CsvSource({"earliest, 3", "latest, 10"})
    void aPartitionWithNoRowGetsOneAtOnce(String reset, long start) throws SQLException {
        assigned(reset).place();

        Optional<StoredOffset> row = database.inTransaction(sql -> table.find(sql, REFUNDS));
        assertThat(row).contains(new StoredOffset(REFUNDS_ID.toString(), start, Optional.empty()));
        assertThat(consumer.position(REFUNDS)).isEqualTo(start);
    }

    @Test
    void aRowOfAnotherTopicIdKeepsEveryPartitionPaused() throws SQLException {
        store(REFUNDS, PAYMENTS_ID, 5);

        assertThatThrownBy(assigned("earliest")::place)
                .isInstanceOf(CannotContinueException.class)
                .hasMessageContaining("The topic was created again");
        assertThat(consumer.paused()).containsExactlyInAnyOrderElementsOf(BOTH);
    }

    @Test
    void aRewindPausesAPartitionAndTakesItBackToItsRow() throws SQLException {
        Positions positions = assigned("earliest");
        positions.place();
        consumer.seek(PAYMENTS, 8);

        positions.rewind(List.of(PAYMENTS));
        assertThat(consumer.paused()).containsExactly(PAYMENTS);

        positions.place();
        assertThat(consumer.position(PAYMENTS)).isEqualTo(3);
    }

    @Test
    void aRevokedPartitionIsForgottenWhetherItWasPlacedOrNot() throws SQLException {
        Positions positions = assigned("earliest");
        positions.place();
        positions.rewind(List.of(REFUNDS));

        positions.revoked(BOTH);

        assertThat(positions.expected(BOTH)).isEmpty();
        positions.rewind(BOTH);
        assertThat(positions.unplaced()).isEmpty();
    }

    @Test
    void aRowThatMovesKeepsItsLeaderEpochAndIsWhatTheNextBatchExpects() throws SQLException {
        StoredOffset row = store(PAYMENTS, PAYMENTS_ID, 5);
        Positions positions = assigned("earliest");
        positions.place();
        OffsetAndMetadata next = new OffsetAndMetadata(8, Optional.of(2), "");
        StoredOffset moved = row.movedTo(next);

        database.inTransaction(sql -> table.move(sql, PAYMENTS, row, moved));
        positions.moved(Map.of(PAYMENTS, moved));

        Optional<StoredOffset> stored = database.inTransaction(sql -> table.find(sql, PAYMENTS));
        assertThat(stored.map(StoredOffset::position)).contains(next);
        assertThat(positions.expected(BOTH)).containsEntry(PAYMENTS, moved);
    }

    @Test
    void aTransactionThatThrowsStoresNothing() throws SQLException {
        assertThatThrownBy(() -> database.inTransaction(sql -> {
                    table.start(sql, PAYMENTS, PAYMENTS_ID.toString(), 5);
                    throw new SQLException("disk full");
                }))
                .hasMessage("disk full");

        Optional<StoredOffset> row = database.inTransaction(sql -> table.find(sql, PAYMENTS));
        assertThat(row).isEmpty();
    }

    private StoredOffset store(TopicPartition partition, Uuid topicId, long offset) throws SQLException {
        return database.inTransaction(sql -> table.start(sql, partition, topicId.toString(), offset));
    }

    private Positions assigned(String reset) {
        var settings = SqlConsumer.builder(Map.of("group.id", table.group(), "auto.offset.reset", reset), database)
                .settings();
        Brokers brokers = new TwoLogs();
        Positions positions = new Positions(
                consumer, new StartingPoints(settings, brokers, transactions), new LogChecks(table.group(), brokers));
        positions.assigned(BOTH);
        return positions;
    }

    /** Each holds offsets three to nine. */
    private static final class TwoLogs implements Brokers {
        @Override
        public String topicId(String topic) {
            return (topic.equals(PAYMENTS.topic()) ? PAYMENTS_ID : REFUNDS_ID).toString();
        }

        @Override
        public long beginning(TopicPartition partition) {
            return 3;
        }

        @Override
        public long end(TopicPartition partition) {
            return 10;
        }

        @Override
        public Map<TopicPartition, Long> committed(Collection<TopicPartition> partitions) {
            return Map.of();
        }

        @Override
        public void close() {}
    }
}
