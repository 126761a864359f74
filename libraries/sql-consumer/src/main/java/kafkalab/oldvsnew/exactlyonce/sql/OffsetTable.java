package kafkalab.oldvsnew.exactlyonce.sql;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.Optional;
import org.apache.kafka.common.TopicPartition;

/**
 * One group's rows in the table {@code kafka_offsets}, in SQL that SQLite and PostgreSQL both accept. The format is
 * stored data: docs/sql-offsets.md says how it may change. Every method runs in the caller's transaction.
 */
public record OffsetTable(String group) {
    /** How long a statement waits for a row that a stalled member has locked. */
    private static final int TIMEOUT_SECONDS = 10;

    private static final String CREATE = """
            CREATE TABLE IF NOT EXISTS kafka_offsets (
                group_id     TEXT    NOT NULL,
                topic        TEXT    NOT NULL,
                partition_no INTEGER NOT NULL,
                topic_id     TEXT    NOT NULL,
                next_offset  BIGINT  NOT NULL CHECK (next_offset >= 0),
                leader_epoch INTEGER,
                PRIMARY KEY (group_id, topic, partition_no)
            )""";
    private static final String FIND = """
            SELECT topic_id, next_offset, leader_epoch FROM kafka_offsets
            WHERE group_id = ? AND topic = ? AND partition_no = ?""";
    private static final String INSERT = """
            INSERT INTO kafka_offsets (group_id, topic, partition_no, topic_id, next_offset)
            VALUES (?, ?, ?, ?, ?) ON CONFLICT (group_id, topic, partition_no) DO NOTHING""";
    private static final String MOVE = """
            UPDATE kafka_offsets SET next_offset = ?, leader_epoch = ?
            WHERE group_id = ? AND topic = ? AND partition_no = ? AND topic_id = ? AND next_offset = ?""";

    /** Creates the table if it is missing. Call it where you create your own tables: the consumer runs no DDL. */
    public static void create(Connection transaction) throws SQLException {
        try (Statement create = transaction.createStatement()) {
            create.execute(CREATE);
        }
    }

    public Optional<StoredOffset> find(Connection transaction, TopicPartition partition) throws SQLException {
        try (PreparedStatement find = transaction.prepareStatement(FIND)) {
            bind(find, 1, partition);
            try (ResultSet row = find.executeQuery()) {
                if (!row.next()) {
                    return Optional.empty();
                }
                int epoch = row.getInt("leader_epoch");
                Optional<Integer> leaderEpoch = row.wasNull() ? Optional.empty() : Optional.of(epoch);
                return Optional.of(
                        new StoredOffset(row.getString("topic_id"), row.getLong("next_offset"), leaderEpoch));
            }
        }
    }

    /** Gives a partition its row, and returns the row. If another member was quicker, that member's row stands. */
    public StoredOffset start(Connection transaction, TopicPartition partition, String topicId, long offset)
            throws SQLException {
        try (PreparedStatement insert = transaction.prepareStatement(INSERT)) {
            bind(insert, 1, partition);
            insert.setString(4, topicId);
            insert.setLong(5, offset);
            insert.executeUpdate();
        }
        return find(transaction, partition)
                .orElseThrow(() -> new SQLException("The row of " + partition + " was deleted as it was added."));
    }

    /** Moves the offset only if it still is {@code from}, and returns whether it did. This is what fences a zombie. */
    boolean move(Connection transaction, TopicPartition partition, StoredOffset from, StoredOffset to)
            throws SQLException {
        try (PreparedStatement move = transaction.prepareStatement(MOVE)) {
            move.setLong(1, to.next());
            move.setObject(2, to.leaderEpoch().orElse(null), Types.INTEGER);
            bind(move, 3, partition);
            move.setString(6, from.topicId());
            move.setLong(7, from.next());
            return move.executeUpdate() == 1;
        }
    }

    /** A statement for a person to run on some of a group's rows. It goes in a message, and is never run here. */
    static String repair(String set, String group, String where) {
        return "UPDATE kafka_offsets SET " + set + " WHERE group_id = " + quoted(group) + " AND " + where + ";";
    }

    static String quoted(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    private void bind(PreparedStatement statement, int first, TopicPartition partition) throws SQLException {
        statement.setQueryTimeout(TIMEOUT_SECONDS);
        statement.setString(first, group);
        statement.setString(first + 1, partition.topic());
        statement.setInt(first + 2, partition.partition());
    }
}
