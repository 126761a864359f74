package kafkalab.oldvsnew.exactlyonce.sql;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.WakeupException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs the consumer's transactions, and sees that each one ends. JDBC waits for ever on a silent network, and so does a
 * database for a client that has gone silent. The poll thread calls {@link #run}, and a timer thread watches it.
 */
final class Transactions implements AutoCloseable {
    private static final Logger logger = LoggerFactory.getLogger(Transactions.class);
    private static final long WATCH_EVERY_MS = 100;

    /** A new owner waits 93 s in all for a row's lock, so the old one must have lost it by then. */
    private static final Duration LONGEST_IDLE = Duration.ofSeconds(60);

    /** For this transaction only, and only if the server or the pool has set no limit. */
    private static final String LIMIT_IDLE_TIME = """
            SELECT set_config('idle_in_transaction_session_timeout', ?, true)
            WHERE current_setting('idle_in_transaction_session_timeout') = '0'""";

    private final Database database;
    private final Duration timeout;
    private final StopSignal stop;
    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, this::newTimerThread);
    private volatile @Nullable Thread timerThread;

    Transactions(Database database, Duration timeout, StopSignal stop) {
        this.database = database;
        this.timeout = timeout;
        this.stop = stop;
        timer.setRemoveOnCancelPolicy(true);
    }

    private Thread newTimerThread(Runnable task) {
        Thread thread = new Thread(task, "sql-consumer-timer");
        thread.setDaemon(true);
        timerThread = thread;
        return thread;
    }

    /** Like {@link Database#inTransaction}. Throws {@link WakeupException} if a stop had to cut the work short. */
    <T> T run(Database.Work<T> work) throws SQLException {
        Watch watch = new Watch();
        Future<?> watching =
                timer.scheduleWithFixedDelay(watch::look, WATCH_EVERY_MS, WATCH_EVERY_MS, TimeUnit.MILLISECONDS);
        try {
            return database.inTransaction(transaction -> {
                watch.connected(transaction);
                limitIdleTime(transaction);
                return work.run(transaction);
            });
        } catch (SQLException | RuntimeException e) {
            watch.explain(e);
            throw e;
        } finally {
            watching.cancel(false);
            watch.end();
        }
    }

    /** PostgreSQL would keep the row locks of a frozen or cut-off member until TCP gives up, two hours later. */
    private void limitIdleTime(Connection transaction) throws SQLException {
        if (transaction.getMetaData().getDatabaseProductName().equals("PostgreSQL")) {
            try (PreparedStatement limit = transaction.prepareStatement(LIMIT_IDLE_TIME)) {
                limit.setString(1, String.valueOf(Math.min(timeout.toMillis(), LONGEST_IDLE.toMillis())));
                limit.execute();
            }
        }
    }

    @Override
    public void close() {
        timer.shutdownNow();
        Thread thread = timerThread;
        try {
            if (thread != null) {
                thread.join(StopSignal.GRACE.toMillis());
            }
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    /** One transaction. Its monitor guards the fields, so nothing is aborted or interrupted after {@link #end}. */
    private final class Watch {
        private final Thread pollThread = Thread.currentThread();
        private final long start = System.nanoTime();
        private @Nullable Connection connection;
        private boolean timedOut;
        private boolean interrupted;
        private boolean ended;

        synchronized void connected(Connection transaction) {
            connection = transaction;
        }

        synchronized void look() {
            if (ended) {
                return;
            }
            timedOut = System.nanoTime() - start > timeout.toNanos();
            if (stop.isOverdue() && !interrupted) {
                interrupted = true;
                pollThread.interrupt(); // Ends a wait in the handler, or for a pool's connection.
            }
            if ((timedOut || interrupted) && connection != null) {
                try {
                    connection.abort(Runnable::run); // Ends a wait on the socket, which no interrupt does.
                } catch (SQLException e) {
                    logger.warn("Cannot abort the connection of a transaction that is overdue", e);
                }
                connection = null;
            }
        }

        synchronized void explain(Exception failure) throws SQLException {
            if (interrupted) {
                logger.warn(
                        "Gave up a transaction that had not ended {} s after the stop", StopSignal.GRACE.toSeconds());
                throw new WakeupException();
            }
            if (timedOut && Causes.worthRetrying(failure)) {
                throw new SQLTimeoutException(
                        "The transaction did not end within " + timeout.toMillis() + " ms", failure);
            }
        }

        synchronized void end() {
            ended = true;
            if (interrupted) {
                Thread.interrupted(); // The interrupt was ours, so the caller of run must not see it.
            }
        }
    }
}
