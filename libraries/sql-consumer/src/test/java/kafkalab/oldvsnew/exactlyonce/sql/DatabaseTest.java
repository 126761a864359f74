package kafkalab.oldvsnew.exactlyonce.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** SQLite rolls back on close, which would hide a missing rollback. Other drivers commit, so this watches the calls. */
class DatabaseTest {
    @Test
    void failedWorkIsRolledBackBeforeTheCloseAndAFailedRollbackDoesNotHideTheCause() {
        List<String> calls = new ArrayList<>();
        SQLException cause = new SQLException("disk full");
        SQLException rollbackFailure = new SQLException("connection lost");
        Database database = () -> (Connection) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Connection.class}, (connection, method, arguments) -> {
                    calls.add(method.getName());
                    if (method.getName().equals("rollback")) {
                        throw rollbackFailure;
                    }
                    return null;
                });

        assertThatThrownBy(() -> database.inTransaction(sql -> {
                    throw cause;
                }))
                .isSameAs(cause);

        assertThat(calls).containsExactly("setAutoCommit", "rollback", "close");
        assertThat(cause.getSuppressed()).containsExactly(rollbackFailure);
    }
}
