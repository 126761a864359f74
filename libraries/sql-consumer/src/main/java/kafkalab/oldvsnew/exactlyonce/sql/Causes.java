package kafkalab.oldvsnew.exactlyonce.sql;

import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.sql.SQLException;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.kafka.common.errors.RetriableException;

/** Judges an exception by all of its causes, since frameworks wrap the real one: JdbcTemplate's are all unchecked. */
final class Causes {
    /** Causes can form a circle. */
    private static final int DEEPEST = 20;

    private Causes() {}

    /** Whether the database or the cluster reported it, so that another attempt may work. */
    static boolean worthRetrying(Throwable failure) {
        return !(failure instanceof CannotContinueException)
                && chain(failure).anyMatch(each -> each instanceof SQLException || each instanceof RetriableException);
    }

    /** Whether a deserializer could not reach a service, such as its registry. That says nothing of the record. */
    static boolean isOutage(Throwable failure) {
        return chain(failure)
                .anyMatch(each -> each instanceof RetriableException
                        || each instanceof SocketException
                        || each instanceof SocketTimeoutException
                        || each instanceof UnknownHostException);
    }

    /** The message, and that of the root cause if it adds something. */
    static String inWords(Throwable failure) {
        String message = messageOf(failure);
        String root = messageOf(chain(failure).reduce(failure, (outer, inner) -> inner));
        return message.contains(root) ? message : message + ", caused by: " + root;
    }

    private static String messageOf(Throwable failure) {
        return Objects.requireNonNullElse(failure.getMessage(), failure.toString());
    }

    private static Stream<Throwable> chain(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(DEEPEST);
    }
}
