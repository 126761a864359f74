package kafkalab.oldvsnew.exercises;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import kafkalab.oldvsnew.exactlyonce.sql.Database.Work;

/**
 * Lets another member's work run between two statements of a transaction, as PostgreSQL does at its default level, READ
 * COMMITTED. SQLite would not, so the work runs on the same connection. A transaction that has changed a row holds its
 * lock, and nobody cuts in after that.
 */
final class CutIn {
    private final int after;
    private final Work<?> other;
    private int statements;
    private boolean happened;

    /** The other member comes after this many statements, if one more follows. */
    CutIn(int after, Work<?> other) {
        this.after = after;
        this.other = other;
    }

    boolean happened() {
        return happened;
    }

    /** The connection to give to the member that is interrupted. It must be new. */
    Connection on(Connection db) {
        return (Connection) watched(Connection.class, db, db);
    }

    private Object watched(Class<?> type, Object real, Connection db) {
        return Proxy.newProxyInstance(CutIn.class.getClassLoader(), new Class<?>[] {type}, (proxy, method, args) -> {
            if (method.getName().startsWith("execute")) {
                beforeAStatement(db);
            }
            try {
                Object result = method.invoke(real, args);
                return result instanceof Statement ? watched(method.getReturnType(), result, db) : result;
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        });
    }

    private void beforeAStatement(Connection db) throws SQLException {
        if (statements++ == after && Sql.number(db, "SELECT total_changes()") == 0) {
            happened = true;
            other.run(db);
        }
    }
}
