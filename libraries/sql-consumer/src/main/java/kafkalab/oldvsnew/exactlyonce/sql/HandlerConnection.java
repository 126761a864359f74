package kafkalab.oldvsnew.exactlyonce.sql;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The transaction as a handler gets it. A framework that commits, as many do unasked, would store the batch's offsets
 * with only some of its results. So the calls that end a transaction are refused, and {@code close} does nothing.
 */
final class HandlerConnection implements InvocationHandler {
    private final Connection transaction;

    private HandlerConnection(Connection transaction) {
        this.transaction = transaction;
    }

    static Connection to(Connection transaction) {
        return (Connection) Proxy.newProxyInstance(
                HandlerConnection.class.getClassLoader(),
                new Class<?>[] {Connection.class},
                new HandlerConnection(transaction));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
        boolean endsTheTransaction = switch (method.getName()) {
            case "commit" -> true;
            case "rollback" -> method.getParameterCount() == 0; // To a savepoint is fine.
            case "setAutoCommit" -> (Boolean) arguments[0];
            default -> false;
        };
        if (endsTheTransaction) {
            throw new CannotContinueException(
                    "The handler called " + method.getName() + " on its connection. The consumer ends the transaction:"
                            + " to undo a part of it, use a savepoint.",
                    null);
        }
        try {
            return switch (method.getName()) {
                case "close" -> null;
                case "equals" ->
                    arguments[0] instanceof Proxy other
                            && Proxy.getInvocationHandler(other).equals(this);
                default -> method.invoke(transaction, arguments);
            };
        } catch (InvocationTargetException e) {
            throw Objects.requireNonNull(e.getCause());
        }
    }
}
