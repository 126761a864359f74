package kafkalab.oldvsnew.exactlyonce.sql;

import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kafkalab.oldvsnew.exactlyonce.sql.SqlHandler.Outcome;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RecordDeserializationException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.StaleMemberEpochException;
import org.apache.kafka.common.errors.UnknownMemberIdException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The life of one {@link KafkaConsumer}. Only the poll thread uses this, apart from {@link #wakeup}. */
final class PollLoop<K, V> {
    private static final Logger logger = LoggerFactory.getLogger(SqlConsumer.class);

    /** Short, because a partition that is assigned during a poll stays paused until that poll returns. */
    private static final Duration POLL = Duration.ofMillis(50);

    private static final Duration BETWEEN_REVIEWS = Duration.ofSeconds(5);

    /** Kafka's default is 30 s, and a silent network uses all of it. */
    private static final Duration TO_LEAVE = Duration.ofSeconds(3);

    private final KafkaConsumer<K, V> consumer;
    private final LogChecks log;
    private final Positions positions;
    private final BatchWriter<K, V> writer;
    private final Retries retries = new Retries();
    private final Duration firstBackoff;
    private final StopSignal stop;
    private int failedPlacements;
    private long lastReview = System.nanoTime();

    PollLoop(
            KafkaConsumer<K, V> consumer,
            SqlConsumerSettings settings,
            Brokers brokers,
            Transactions transactions,
            BatchWriter<K, V> writer,
            StopSignal stop) {
        this.consumer = consumer;
        this.writer = writer;
        this.stop = stop;
        firstBackoff = settings.firstBackoff();
        log = new LogChecks(settings.group(), brokers);
        positions = new Positions(consumer, new StartingPoints(settings, brokers, transactions), log);
    }

    void run(Collection<String> topics, @Nullable ConsumerRebalanceListener listener) {
        positions.rewind(consumer.assignment()); // If an earlier run threw, it left records unapplied.
        consumer.subscribe(topics, positions.listener(listener));
        while (!stop.isRequested()) {
            placePartitions();
            process(poll());
            reviewIfDue();
        }
    }

    private void placePartitions() {
        try {
            positions.place();
            failedPlacements = 0;
        } catch (SQLException | RuntimeException e) {
            backOff(++failedPlacements, positions.unplaced(), "", e);
        }
    }

    private Batch<K, V> poll() {
        try {
            return Batch.of(consumer.poll(POLL));
        } catch (RecordDeserializationException e) {
            return Batch.of(e); // Earlier polls have returned all the records before it.
        } catch (OffsetOutOfRangeException e) {
            log.requireSameTopics(positions.expected(e.partitions()));
            throw log.explain(e);
        } catch (UnknownMemberIdException | StaleMemberEpochException evicted) {
            // Under KIP-848, if the member is evicted while Kafka looks up a position. The next poll rejoins.
            return Batch.of(ConsumerRecords.<K, V>empty());
        }
    }

    private void process(Batch<K, V> polled) {
        if (polled.partitions().isEmpty()) {
            return;
        }
        boolean singly = retries.shouldGoSingly(positions.expected(polled.partitions()));
        for (Batch<K, V> batch : singly ? polled.singly() : List.of(polled)) {
            writer.handler().beforeBatch(batch.records());
            Outcome outcome = apply(batch);
            writer.handler().afterBatch(batch.records(), outcome);
            if (outcome == Outcome.COMMITTED) {
                consumer.commitAsync(batch.next(), null); // A copy for tools that show lag.
            }
            // A commit that throws may still have happened, so go back to what the table says, not to the batch's
            // start. That also takes the consumer past a record that it could not decode.
            if (outcome != Outcome.COMMITTED || batch.undecodable() != null || stop.isRequested()) {
                positions.rewind(polled.partitions());
                return;
            }
        }
    }

    private Outcome apply(Batch<K, V> batch) {
        Map<TopicPartition, StoredOffset> expected = positions.expected(batch.partitions());
        try {
            log.requireSameTopics(expected);
            positions.moved(writer.write(batch, expected));
            return Outcome.COMMITTED;
        } catch (BatchWriter.Fenced e) {
            logger.warn("Rolled back a batch: {}", e.getMessage());
            return Outcome.FENCED;
        } catch (SQLException | RuntimeException e) {
            backOff(retries.failed(expected), batch.partitions(), batch.whichRecord(), e);
            return Outcome.FAILED;
        }
    }

    /** Waits before the next attempt, or throws if there is to be none. */
    private void backOff(int failures, Set<TopicPartition> partitions, String whichRecord, Exception cause) {
        if (cause instanceof RuntimeException unchecked && !Causes.worthRetrying(cause)) {
            throw unchecked;
        }
        if (failures >= Retries.ATTEMPTS) {
            throw new CannotContinueException(
                    "Gave up on " + partitions + " after " + failures + " attempts" + whichRecord + ": "
                            + Causes.inWords(cause),
                    cause);
        }
        Duration wait = Retries.waitAfter(failures, firstBackoff);
        logger.warn("Trying {} again in {} ms{}", partitions, wait.toMillis(), whichRecord, cause);
        stop.pause(wait);
    }

    /** What each batch does anyway, for partitions that have none. A new topic may end just where the old one did. */
    private void reviewIfDue() {
        if (System.nanoTime() - lastReview < BETWEEN_REVIEWS.toNanos()) {
            return;
        }
        Map<TopicPartition, StoredOffset> rows = positions.expected(consumer.assignment());
        try {
            log.requireSameTopics(rows);
            Map<TopicPartition, OffsetAndMetadata> copy = new HashMap<>();
            rows.forEach((partition, row) -> copy.put(partition, row.position()));
            consumer.commitAsync(copy, null); // A rebalance may have refused the last batch's copy.
        } catch (RetriableException e) {
            logger.warn("Cannot check the topics of {}: {}", rows.keySet(), e.getMessage());
        }
        lastReview = System.nanoTime();
    }

    void wakeup() {
        consumer.wakeup();
    }

    void close() {
        consumer.close(CloseOptions.timeout(TO_LEAVE));
    }
}
