package kafkalab.oldvsnew.exactlyonce.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.Optional;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.junit.LabTest;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

/** Tables that users already have must keep working. Add cases here, and never edit the SQL of one that exists. */
@LabTest
class StoredFormatTest {
    private static final String TABLE_OF_0_1_0 = """
            CREATE TABLE kafka_offsets (
                group_id     TEXT    NOT NULL,
                topic        TEXT    NOT NULL,
                partition_no INTEGER NOT NULL,
                topic_id     TEXT    NOT NULL,
                next_offset  BIGINT  NOT NULL CHECK (next_offset >= 0),
                leader_epoch INTEGER,
                PRIMARY KEY (group_id, topic, partition_no)
            )""";

    @Test
    void rowsOfTheFirstReleaseAreReadAndMoved() throws SQLException {
        TestDatabase database = TestDatabase.create();
        database.execute(TABLE_OF_0_1_0, """
                INSERT INTO kafka_offsets VALUES
                    ('ledger', 'payments', 0, 'q1Zl0Jm4RkKx3o2kVb7uYw', 5000000000, 3),
                    ('ledger', 'payments', 1, 'q1Zl0Jm4RkKx3o2kVb7uYw', 0, NULL),
                    ('audit',  'payments', 0, 'q1Zl0Jm4RkKx3o2kVb7uYw', 5000000000, 0)""");
        String id = "q1Zl0Jm4RkKx3o2kVb7uYw";
        TopicPartition first = new TopicPartition("payments", 0);
        OffsetTable ledger = new OffsetTable("ledger");
        StoredOffset old = new StoredOffset(id, 5_000_000_000L, Optional.of(3));
        StoredOffset moved = new StoredOffset(id, 5_000_000_007L, Optional.empty());

        database.inTransaction(sql -> {
            OffsetTable.create(sql);
            assertThat(ledger.find(sql, first)).contains(old);
            assertThat(ledger.find(sql, new TopicPartition("payments", 1)))
                    .contains(new StoredOffset(id, 0, Optional.empty()));
            assertThat(ledger.find(sql, new TopicPartition("refunds", 0))).isEmpty();
            assertThat(ledger.start(sql, first, id, 0)).isEqualTo(old);

            assertThat(ledger.move(sql, first, new StoredOffset("another", old.next(), old.leaderEpoch()), moved))
                    .isFalse();
            assertThat(ledger.move(sql, first, old, moved)).isTrue();
            assertThat(ledger.move(sql, first, old, moved)).isFalse();
            assertThat(ledger.find(sql, first)).contains(moved);
            return assertThat(new OffsetTable("audit").find(sql, first))
                    .contains(new StoredOffset(id, 5_000_000_000L, Optional.of(0)));
        });
    }

    @Test
    void aConsumerResumesFromSuchATableEvenWithAColumnItDoesNotKnow(Lab lab) throws SQLException {
        PaymentsFixture payments = new PaymentsFixture(lab, GroupMode.CLASSIC_EAGER, 2);
        payments.pay(6);
        payments.database.execute(
                "DROP TABLE kafka_offsets",
                TABLE_OF_0_1_0,
                "INSERT INTO kafka_offsets VALUES ('%s', '%s', 0, '%s', 2, 0)"
                        .formatted(payments.group, payments.topic, payments.topicId()),
                "ALTER TABLE kafka_offsets ADD COLUMN note TEXT");

        try (var a = payments.start("A")) {
            a.awaitCaughtUp();
        }

        assertThat(payments.amounts()).containsExactly(2L, 4L, 5L, 6L);
    }
}
