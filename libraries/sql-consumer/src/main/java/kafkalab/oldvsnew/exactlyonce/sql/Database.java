package kafkalab.oldvsnew.exactlyonce.sql;

import java.sql.Connection;
import java.sql.SQLException;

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

    /** Commits if the work returns, and rolls back if it throws. */
    default <T> T inTransaction(Work<T> work) throws SQLException {
        try (Connection connection = connect()) {
            connection.setAutoCommit(false);
            try {
                T result = work.run(connection);
                connection.commit();
                return result;
            } catch (Throwable failure) {
                // JDBC lets close() either commit or roll back, so this cannot be left to it.
                try {
                    connection.rollback();
                } catch (SQLException alsoFailed) {
                    failure.addSuppressed(alsoFailed);
                }
                throw failure;
            }
        }
    }
}
