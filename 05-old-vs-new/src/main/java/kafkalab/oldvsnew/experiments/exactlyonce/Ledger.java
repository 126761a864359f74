package kafkalab.oldvsnew.experiments.exactlyonce;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import kafkalab.oldvsnew.exactlyonce.sql.Database;
import kafkalab.oldvsnew.exactlyonce.sql.OffsetTable;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * A running balance, and a list of the payments that went into it. Neither table has a key, on purpose: a payment that
 * is applied twice counts twice.
 */
public record Ledger(Database database) {
    /** Creates whichever tables are missing, the one for offsets too. */
    public static Ledger open(Database database) throws SQLException {
        return database.inTransaction(transaction -> {
            try (Statement sql = transaction.createStatement()) {
                sql.execute("CREATE TABLE IF NOT EXISTS balance (total BIGINT NOT NULL)");
                sql.execute("CREATE TABLE IF NOT EXISTS payments (amount BIGINT NOT NULL)");
                sql.execute("INSERT INTO balance (total) SELECT 0 WHERE NOT EXISTS (SELECT 1 FROM balance)");
            }
            OffsetTable.create(transaction);
            return new Ledger(database);
        });
    }

    public static void add(Connection transaction, ConsumerRecord<String, String> payment) throws SQLException {
        for (String sql : List.of("UPDATE balance SET total = total + ?", "INSERT INTO payments (amount) VALUES (?)")) {
            try (PreparedStatement statement = transaction.prepareStatement(sql)) {
                statement.setLong(1, Long.parseLong(payment.value()));
                statement.executeUpdate();
            }
        }
    }

    /** Adds the payment in a transaction of its own. */
    public void add(ConsumerRecord<String, String> payment) throws SQLException {
        database.inTransaction(transaction -> {
            add(transaction, payment);
            return payment;
        });
    }

    public long balance() throws SQLException {
        return numbers("SELECT total FROM balance").get(0);
    }

    /** The amounts that were applied, lowest first. */
    public List<Long> amounts() throws SQLException {
        return numbers("SELECT amount FROM payments ORDER BY amount");
    }

    private List<Long> numbers(String query) throws SQLException {
        return database.inTransaction(transaction -> {
            try (Statement sql = transaction.createStatement();
                    ResultSet rows = sql.executeQuery(query)) {
                List<Long> numbers = new ArrayList<>();
                while (rows.next()) {
                    numbers.add(rows.getLong(1));
                }
                return numbers;
            }
        });
    }
}
