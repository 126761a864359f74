package kafkalab.oldvsnew.exactlyonce.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class DatabaseTest {
    private final List<String> calls = new ArrayList<>();

    /** SQLite rolls back on close, which would hide a missing rollback. Other drivers commit, so this watches the calls. */
    @Test
    void failedWorkIsRolledBackBeforeTheCloseAndAFailedRollbackDoesNotHideTheCause() throws SQLException {
        SQLException cause = new SQLException("disk full");
        try (Connection real = TestDatabase.create().connect()) {
            Database database = () -> lent(real, "rollback");

            assertThatThrownBy(() -> database.inTransaction(sql -> {
                        throw cause;
                    }))
                    .isSameAs(cause);
        }

        assertThat(calls).endsWith("setAutoCommit", "rollback", "close");
        assertThat(cause.getSuppressed()).extracting(Throwable::getMessage).containsExactly("rollback failed");
    }

    @Test
    void aConnectionGoesBackToItsPoolInAutoCommitMode() throws SQLException {
        try (Connection real = TestDatabase.create().connect()) {
            Database database = () -> lent(real, "nothing");

            database.inTransaction(sql -> "done");
            assertThat(real.getAutoCommit()).isTrue();

            assertThatThrownBy(() ->
                            database.inTransaction(sql -> sql.createStatement().execute("nonsense")))
                    .isInstanceOf(SQLException.class);
            assertThat(real.getAutoCommit()).isTrue();
        }
    }

    @OnPostgres
    @Test
    void workThatIgnoresAnErrorIsNotReportedAsCommitted() throws SQLException {
        Database database = TestDatabase.create();

        assertThatThrownBy(() -> database.inTransaction(
                        sql -> assertThatThrownBy(() -> TestDatabase.execute(sql, "SELECT 1 / 0"))))
                .rootCause()
                .hasMessageContaining("division by zero");
    }

    /** As from a pool that resets nothing. */
    private Connection lent(Connection real, String failingCall) {
        InvocationHandler pool = (connection, method, arguments) -> {
            calls.add(method.getName());
            if (method.getName().equals(failingCall)) {
                throw new SQLException(failingCall + " failed");
            }
            return method.getName().equals("close") ? null : method.invoke(real, arguments);
        };
        return (Connection)
                Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {Connection.class}, pool);
    }
}
