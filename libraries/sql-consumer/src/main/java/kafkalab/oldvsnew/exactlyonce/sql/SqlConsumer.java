package kafkalab.oldvsnew.exactlyonce.sql;

import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.UnreleasedInstanceIdException;
import org.apache.kafka.common.errors.WakeupException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A group member whose records take effect in a database exactly once. Each batch's results and offsets are one SQL
 * transaction, so a crash keeps both or neither. The promise covers nothing outside that transaction.
 *
 * <p>One thread calls {@link #run}. Any thread may call {@link #stop} and {@link #close}.
 */
public final class SqlConsumer<K, V> implements AutoCloseable {
    private static final Logger logger = LoggerFactory.getLogger(SqlConsumer.class);

    /** Well above a session under KIP-848, which the broker sets: 45 s by default. */
    private static final Duration LONGEST_SESSION = Duration.ofMinutes(5);

    private static final Duration BETWEEN_JOINS = Duration.ofSeconds(1);
    private static final Duration TO_STOP = StopSignal.GRACE.multipliedBy(3);

    private final SqlConsumerSettings settings;
    private final BatchWriter<K, V> writer;
    private final Transactions transactions;
    private final Brokers brokers;
    private final StopSignal stop = new StopSignal();

    /** Held by whoever uses the Kafka consumer: first {@link #run}, then {@link #close}. */
    private final ReentrantLock inUse = new ReentrantLock();

    private volatile PollLoop<K, V> loop;

    /**
     * Takes ordinary consumer settings. {@code auto.offset.reset} applies only to a partition that has no row.
     *
     * @throws org.apache.kafka.common.config.ConfigException if a setting would lose records or apply aborted ones
     */
    public SqlConsumer(Map<String, ?> config, Database database, SqlHandler<K, V> handler) {
        this(builder(config, database).settings(), database, handler, SqlConsumerBuilder.STOP_AT_UNDECODABLE);
    }

    SqlConsumer(
            SqlConsumerSettings settings, Database database, SqlHandler<K, V> handler, UndecodableHandler undecodable) {
        this.settings = settings;
        transactions = new Transactions(database, settings.transactionTimeout(), stop);
        writer = new BatchWriter<>(transactions, new OffsetTable(settings.group()), handler, undecodable);
        // Before the admin client, whose complaint about the same setting would be less clear.
        KafkaConsumer<K, V> consumer = new KafkaConsumer<>(settings.forKafka());
        try {
            brokers = new AdminBrokers(settings, stop);
        } catch (RuntimeException e) {
            consumer.close();
            throw e;
        }
        loop = loopOf(consumer);
    }

    /** For a consumer that needs more than the constructor takes. */
    public static SqlConsumerBuilder builder(Map<String, ?> config, Database database) {
        return new SqlConsumerBuilder(config, database);
    }

    private PollLoop<K, V> loopOf(KafkaConsumer<K, V> consumer) {
        return new PollLoop<>(consumer, settings, brokers, transactions, writer, stop);
    }

    /** Consumes until {@link #stop}, or until it throws {@link CannotContinueException} or what the handler threw. */
    public void run(Collection<String> topics) {
        run(topics, null);
    }

    /** The same, with a listener that is told of each rebalance. */
    public void run(Collection<String> topics, @Nullable ConsumerRebalanceListener listener) {
        if (!inUse.tryLock()) {
            throw new IllegalStateException("Another thread is using this SqlConsumer. Give each thread its own.");
        }
        try {
            joinAndConsume(topics, listener);
        } catch (WakeupException stopping) {
            // There is nothing to flush: every batch has been committed or rolled back.
            if (!stop.isRequested()) {
                throw stopping; // The handler's own.
            }
        } finally {
            inUse.unlock();
        }
    }

    /** Under KIP-848 a member that crashed keeps its {@code group.instance.id} until its session ends. */
    private void joinAndConsume(Collection<String> topics, @Nullable ConsumerRebalanceListener listener) {
        int refusals = 0;
        while (!stop.isRequested()) {
            try {
                loop.run(topics, listener);
            } catch (UnreleasedInstanceIdException taken) {
                if (++refusals > LONGEST_SESSION.dividedBy(BETWEEN_JOINS)) {
                    throw new CannotContinueException(
                            "Another member has held this group.instance.id for over " + LONGEST_SESSION.toMinutes()
                                    + " minutes. Give each instance its own.",
                            taken);
                }
                if (refusals == 1) {
                    logger.warn("Waiting for the session of the member that has this group.instance.id to end");
                }
                stop.pause(BETWEEN_JOINS);
                loop.close(); // A KafkaConsumer that was refused never tries again.
                loop = loopOf(new KafkaConsumer<>(settings.forKafka()));
            }
        }
    }

    /** Makes {@link #run} return. A transaction that is under way gets five seconds, and is then rolled back. */
    public void stop() {
        stop.request();
        loop.wakeup();
    }

    /** Stops, waits for {@link #run} to return, and leaves the group. */
    @Override
    public void close() {
        stop();
        // Kafka's close gives up at once on an interrupted thread, and the group would wait out the session.
        boolean interrupted = Thread.interrupted();
        try {
            closeWhenUnused();
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void closeWhenUnused() throws InterruptedException {
        if (!inUse.tryLock(TO_STOP.toMillis(), TimeUnit.MILLISECONDS)) {
            throw new IllegalStateException("Gave up after " + TO_STOP.toSeconds() + " s waiting for run() to return:"
                    + " the handler or the JDBC driver ignores interrupts.");
        }
        try (brokers;
                transactions) {
            loop.close();
        } finally {
            inUse.unlock();
        }
    }
}
