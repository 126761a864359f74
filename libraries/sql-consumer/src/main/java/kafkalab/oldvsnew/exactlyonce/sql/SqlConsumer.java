package kafkalab.oldvsnew.exactlyonce.sql;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import kafkalab.oldvsnew.exactlyonce.sql.SqlHandler.Outcome;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.WakeupException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A group member whose records take effect in a database exactly once. Each batch's results and offsets are one SQL
 * transaction, so a crash keeps both or neither. The promise covers nothing outside that transaction.
 *
 * <p>One thread calls {@link #run} and then {@link #close}. Any thread may call {@link #stop}.
 */
public final class SqlConsumer<K, V> implements AutoCloseable {
    private static final Logger logger = LoggerFactory.getLogger(SqlConsumer.class);

    /** Short, because a partition that is assigned during a poll stays paused until that poll returns. */
    private static final Duration POLL = Duration.ofMillis(50);

    /** Every member locks rows in this order, so two of them cannot deadlock on the offsets. */
    private static final Comparator<TopicPartition> LOCK_ORDER =
            Comparator.comparing(TopicPartition::topic).thenComparingInt(TopicPartition::partition);

    private final Database database;
    private final SqlHandler<K, V> handler;
    private final KafkaConsumer<K, V> consumer;
    private final Admin admin;
    private final OffsetTable table;
    private final LogChecks log;
    private final Positions positions;
    private final Retries retries;
    private final CountDownLatch stopped = new CountDownLatch(1);

    /** Takes ordinary consumer settings. {@code auto.offset.reset} applies only to a partition that has no row. */
    public SqlConsumer(Map<String, ?> config, Database database, SqlHandler<K, V> handler) {
        SqlConsumerSettings settings = SqlConsumerSettings.of(config);
        this.database = database;
        this.handler = handler;
        consumer = new KafkaConsumer<>(settings.forKafka());
        try {
            admin = Admin.create(settings.forKafka());
        } catch (RuntimeException e) {
            consumer.close();
            throw e;
        }
        table = new OffsetTable(settings.group());
        log = new LogChecks(consumer, admin);
        positions = new Positions(consumer, database, log, settings);
        retries = new Retries(settings.firstBackoff());
    }

    /** Consumes until {@link #stop}, or until it throws {@link CannotContinueException} or what the handler threw. */
    public void run(Collection<String> topics) {
        run(topics, null);
    }

    /** The same, with a listener that is told of each rebalance. */
    public void run(Collection<String> topics, @Nullable ConsumerRebalanceListener listener) {
        consumer.subscribe(topics, new Rebalances(listener));
        try {
            while (stopped.getCount() > 0) {
                placePartitions();
                process(poll());
            }
        } catch (WakeupException stopping) {
            // There is nothing to flush: every batch has been committed or rolled back.
        }
    }

    private void placePartitions() {
        try {
            positions.place();
        } catch (SQLException | RetriableException e) {
            backOff(positions.unplaced(), e);
        }
    }

    private ConsumerRecords<K, V> poll() {
        try {
            return consumer.poll(POLL);
        } catch (OffsetOutOfRangeException e) {
            throw log.explain(e);
        }
    }

    private void process(ConsumerRecords<K, V> batch) {
        Map<TopicPartition, OffsetAndMetadata> next = nextOffsets(batch);
        if (next.isEmpty()) {
            return;
        }
        handler.beforeBatch(batch);
        Outcome outcome = apply(batch, next);
        handler.afterBatch(batch, outcome);
        if (outcome == Outcome.COMMITTED) {
            consumer.commitAsync(next, null); // A copy for tools that show lag. It is never read back.
        }
    }

    private static Map<TopicPartition, OffsetAndMetadata> nextOffsets(ConsumerRecords<?, ?> batch) {
        Map<TopicPartition, OffsetAndMetadata> next = new TreeMap<>(LOCK_ORDER);
        // Kafka's own figures also pass transaction markers, but an interceptor that rebuilds the batch can drop them.
        for (ConsumerRecord<?, ?> record : batch) {
            next.put(
                    new TopicPartition(record.topic(), record.partition()),
                    new OffsetAndMetadata(record.offset() + 1, record.leaderEpoch(), ""));
        }
        next.putAll(batch.nextOffsets());
        return next;
    }

    private Outcome apply(ConsumerRecords<K, V> batch, Map<TopicPartition, OffsetAndMetadata> next) {
        Set<TopicPartition> partitions = next.keySet();
        Map<TopicPartition, StoredOffset> expected = positions.expected(partitions);
        try {
            log.requireSameTopics(expected);
            positions.moved(database.inTransaction(transaction -> {
                Map<TopicPartition, StoredOffset> moved = moveOffsets(transaction, expected, next);
                for (ConsumerRecord<K, V> record : batch) {
                    handler.apply(transaction, record);
                }
                return moved;
            }));
        } catch (Fenced e) {
            logger.warn("Rolled back a batch: {}", e.getMessage());
            positions.rewind(partitions);
            return Outcome.FENCED;
        } catch (SQLException | RetriableException e) {
            // A commit that throws may still have happened. So rewind to what the table says, not to the batch's start.
            positions.rewind(partitions);
            backOff(partitions, e);
            return Outcome.FAILED;
        }
        retries.forget(partitions);
        return Outcome.COMMITTED;
    }

    /** Comes before the work: it locks the rows, and a zombie finds out before it has done anything. */
    private Map<TopicPartition, StoredOffset> moveOffsets(
            Connection transaction,
            Map<TopicPartition, StoredOffset> expected,
            Map<TopicPartition, OffsetAndMetadata> next)
            throws SQLException {
        Map<TopicPartition, StoredOffset> moved = new HashMap<>();
        for (var entry : next.entrySet()) {
            TopicPartition partition = entry.getKey();
            StoredOffset from = expected.get(partition);
            if (from == null) {
                throw new Fenced("this member has lost " + partition);
            }
            StoredOffset to = from.movedTo(entry.getValue());
            if (!table.move(transaction, partition, from, to)) {
                throw new Fenced("the stored offset of " + partition + " is no longer " + from.next());
            }
            moved.put(partition, to);
        }
        return moved;
    }

    private void backOff(Set<TopicPartition> partitions, Exception cause) {
        Duration wait = retries.failed(partitions, cause);
        logger.warn("Trying {} again in {} ms", partitions, wait.toMillis(), cause);
        try {
            stopped.await(wait.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    /** Makes {@link #run} return, after the transaction that is under way. */
    public void stop() {
        stopped.countDown();
        consumer.wakeup();
    }

    @Override
    public void close() {
        try (admin) {
            consumer.close();
        }
    }

    private static final class Fenced extends SQLException {
        Fenced(String reason) {
            super(reason);
        }
    }

    /** A revoked partition needs no commit: its offset went in with its results. */
    private final class Rebalances implements ConsumerRebalanceListener {
        private final List<ConsumerRebalanceListener> others;

        Rebalances(@Nullable ConsumerRebalanceListener other) {
            others = other == null ? List.of() : List.of(other);
        }

        @Override
        public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
            positions.assigned(partitions);
            retries.forget(partitions);
            others.forEach(other -> other.onPartitionsAssigned(partitions));
        }

        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
            positions.revoked(partitions);
            others.forEach(other -> other.onPartitionsRevoked(partitions));
        }

        @Override
        public void onPartitionsLost(Collection<TopicPartition> partitions) {
            positions.revoked(partitions);
            others.forEach(other -> other.onPartitionsLost(partitions));
        }
    }
}
