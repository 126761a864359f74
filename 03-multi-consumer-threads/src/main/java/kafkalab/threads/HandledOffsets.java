package kafkalab.threads;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.WakeupException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What one {@link ConsumerRunnable} has handled and not yet committed. Only that member's thread uses it.
 *
 * <p>Between two polls nothing tells a member that it was evicted, or that its topic was replaced. So once a second it
 * checks: it compares the topics' ids, and commits, which the broker refuses if the member is no longer in the group.
 */
final class HandledOffsets {
    private static final Logger log = LoggerFactory.getLogger(HandledOffsets.class);
    private static final Duration COMMIT_TIMEOUT = Duration.ofSeconds(5);
    private static final long NANOS_BETWEEN_CHECKS = Duration.ofSeconds(1).toNanos();

    private final Consumer<?, ?> consumer;
    private final TopicIds topicIds;
    private final LongSupplier nanoTime;

    /** For each partition, the offset after the last record that is handled. */
    private final Map<TopicPartition, OffsetAndMetadata> handled = new HashMap<>();

    private long nextCheck;
    private boolean committedSinceTheIdsWereCompared;

    HandledOffsets(Consumer<?, ?> consumer, TopicIds topicIds, LongSupplier nanoTime) {
        this.consumer = consumer;
        this.topicIds = topicIds;
        this.nanoTime = nanoTime;
        this.nextCheck = nanoTime.getAsLong();
    }

    void add(TopicPartition partition, ConsumerRecord<?, ?> record) {
        handled.put(partition, new OffsetAndMetadata(record.offset() + 1, record.leaderEpoch(), ""));
    }

    void addAll(Map<TopicPartition, OffsetAndMetadata> nextOffsets) {
        handled.putAll(nextOffsets);
    }

    void forget(Collection<TopicPartition> partitions) {
        partitions.forEach(handled::remove);
    }

    /** The commits made here also keep a batch that always outlasts max.poll.interval.ms from being replayed for ever. */
    boolean mayStartARecord() {
        return !checkIsDue() || commit();
    }

    void checkBeforeTheNextRecord() {
        nextCheck = nanoTime.getAsLong();
    }

    /** Returns whether the member may go on handling records. Offsets that were not taken stay for the next try. */
    boolean commit() {
        boolean checking = checkIsDue();
        try {
            if (checking) {
                requireTheSameTopics();
            }
            send();
        } catch (RebalanceInProgressException e) {
            log.debug("The commit of {} waits for a rebalance to end", handled); // The member is still in its group.
        } catch (CommitFailedException | RetriableException e) {
            // Under KIP-848 a member can be refused and still own its partitions. If it has been evicted, the next
            // poll calls onPartitionsLost.
            if (!handled.isEmpty()) {
                log.warn("Could not commit {}: {}", handled, e.toString());
            }
            checkBeforeTheNextRecord();
            return false;
        }
        if (checking) {
            nextCheck = nanoTime.getAsLong() + NANOS_BETWEEN_CHECKS;
        }
        return true;
    }

    /** For partitions that the member is giving up. */
    void commitForTheLastTime(Collection<TopicPartition> partitions) {
        boolean answered = handled.isEmpty() || commit();
        forget(partitions); // Even if that commit failed: a later one would move the new owner's offset backwards.
        if (answered && committedSinceTheIdsWereCompared) {
            checkBeforeTheNextRecord();
            commit(); // The last chance to take back an offset that has reached a replaced topic.
        }
    }

    private boolean checkIsDue() {
        return nanoTime.getAsLong() - nextCheck >= 0;
    }

    private void send() {
        if (handled.isEmpty()) {
            return;
        }
        try {
            consumer.commitSync(Map.copyOf(handled), COMMIT_TIMEOUT);
            committedSinceTheIdsWereCompared = true;
            handled.clear();
        } catch (WakeupException e) {
            send(); // The wakeup was meant for poll. There is only ever one, and the flag still ends the loop.
        }
    }

    private void requireTheSameTopics() {
        committedSinceTheIdsWereCompared = false;
        Set<String> replaced = topicIds.findReplaced();
        if (replaced.isEmpty()) {
            return;
        }
        // A commit since the last check may have put an offset of the old topic on the new one.
        consumer.assignment().stream()
                .filter(partition -> replaced.contains(partition.topic()))
                .forEach(partition -> handled.put(partition, new OffsetAndMetadata(0)));
        String what =
                String.join(" and ", replaced) + " was deleted and created again, so its old offsets mean nothing.";
        try {
            send();
        } catch (KafkaException e) {
            throw new KafkaException(what + " Reset the group's offsets to the earliest, and start again.", e);
        }
        throw new KafkaException(what + " The next start reads it from its beginning.");
    }
}
