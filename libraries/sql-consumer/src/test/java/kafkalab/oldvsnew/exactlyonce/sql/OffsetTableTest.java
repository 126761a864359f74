package kafkalab.oldvsnew.exactlyonce.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

/** PostgreSQL waits for a locked row for ever. SQLite gives up by itself, so this watches the statements. */
class OffsetTableTest {
    private final List<String> executed = new ArrayList<>();

    @Test
    void noStatementWaitsOverTenSecondsForAStalledMembersLock() throws SQLException {
        OffsetTable table = new OffsetTable("ledger");
        TopicPartition partition = new TopicPartition("payments", 0);

        try (Connection connection = TestDatabase.create().connect()) {
            OffsetTable.create(connection);
            StoredOffset row = table.start(watched(connection), partition, "id", 0);
            table.move(watched(connection), partition, row, new StoredOffset("id", 5, Optional.empty()));
        }

        assertThat(executed).containsExactly("INSERT, timeout 10 s", "SELECT, timeout 10 s", "UPDATE, timeout 10 s");
    }

    private Connection watched(Connection real) {
        return proxy(Connection.class, (connection, method, arguments) -> {
            Object result = method.invoke(real, arguments);
            return result instanceof PreparedStatement statement ? watched(statement, (String) arguments[0]) : result;
        });
    }

    private PreparedStatement watched(PreparedStatement real, String sql) {
        return proxy(PreparedStatement.class, (statement, method, arguments) -> {
            if (method.getName().startsWith("execute")) {
                executed.add(sql.substring(0, sql.indexOf(' ')) + ", timeout " + real.getQueryTimeout() + " s");
            }
            return method.invoke(real, arguments);
        });
    }

    private static <T> T proxy(Class<T> type, InvocationHandler calls) {
        return type.cast(Proxy.newProxyInstance(OffsetTableTest.class.getClassLoader(), new Class<?>[] {type}, calls));
    }
}
