package kafkalab.oldvsnew.exactlyonce.sql;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/**
 * Where connections come from, such as {@code dataSource::getConnection}. Each transaction takes its own, so a broken
 * connection costs one retry. In production, put a pool behind it.
 */
@FunctionalInterface
public interface Database {
    Connection connect() throws SQLException;

    /** The statements of one transaction. */
    @FunctionalInterface
    interface Work<T> {
        T run(Connection transaction) throws SQLException;
    }

    /** Commits if the work returns, and rolls back if it throws. It never returns without having committed. */
    default <T> T inTransaction(Work<T> work) throws SQLException {
        try (Connection connection = connect()) {
            // Some pools lend a connection out as they got it back, and their next user would never commit.
            boolean autoCommit = connection.getAutoCommit();
            connection.setAutoCommit(false);
            T result;
            try {
                result = work.run(connection);
                commit(connection);
            } catch (Throwable failure) {
                // JDBC lets close() either commit or roll back, so this cannot be left to it.
                try {
                    connection.rollback();
                    connection.setAutoCommit(autoCommit);
                } catch (SQLException alsoFailed) {
                    failure.addSuppressed(alsoFailed);
                }
                throw failure;
            }
            connection.setAutoCommit(autoCommit);
            return result;
        }
    }

    private static void commit(Connection connection) throws SQLException {
        // After a failed statement PostgreSQL answers a commit by rolling back, in silence. Any query tells why.
        try (Statement query = connection.createStatement()) {
            query.execute("SELECT 1");
        }
        connection.commit();
    }
}
