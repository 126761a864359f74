package kafkalab.threads;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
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

    /** Newly assigned, and paused until their last commits are known to be of the present topic. */
    private final Set<TopicPartition> unchecked = new HashSet<>();

    private long nextCheck;

    HandledOffsets(Consumer<?, ?> consumer, TopicIds topicIds, LongSupplier nanoTime) {
        this.consumer = consumer;
        this.topicIds = topicIds;
        this.nanoTime = nanoTime;
        this.nextCheck = nanoTime.getAsLong();
    }

    void add(TopicPartition partition, ConsumerRecord<?, ?> record) {
        handled.put(
                partition, new OffsetAndMetadata(record.offset() + 1, record.leaderEpoch(), topicIds.stamp(partition)));
    }

    void addAll(Map<TopicPartition, OffsetAndMetadata> nextOffsets) {
        nextOffsets.forEach((partition, next) -> handled.put(
                partition, new OffsetAndMetadata(next.offset(), next.leaderEpoch(), topicIds.stamp(partition))));
    }

    void assigned(Collection<TopicPartition> partitions) {
        consumer.pause(partitions);
        unchecked.addAll(partitions);
        try {
            topicIds.refresh();
            startNewPartitions();
        } catch (RetriableException e) {
            log.debug("{} stay paused until the cluster answers", unchecked, e);
        }
    }

    void forget(Collection<TopicPartition> partitions) {
        partitions.forEach(handled::remove);
        partitions.forEach(unchecked::remove);
    }

    /** The commits made here also keep a batch that always outlasts max.poll.interval.ms from being replayed for ever. */
    boolean mayStartARecord() {
        return !checkIsDue() || commit();
    }

    /** Returns whether the member may go on handling records. */
    boolean commit() {
        if (!checkIsDue()) {
            return send();
        }
        if (!checkTopics() || !send()) {
            return false;
        }
        nextCheck = nanoTime.getAsLong() + NANOS_BETWEEN_CHECKS;
        return true;
    }

    /** For partitions that the member is giving up. */
    void commitForTheLastTime(Collection<TopicPartition> partitions) {
        send();
        forget(partitions); // Even if that commit failed: a later one would move the new owner's offset backwards.
    }

    private boolean checkIsDue() {
        return nanoTime.getAsLong() - nextCheck >= 0 || topicIds.anyReplaced();
    }

    /** Returns false unless the member is, as far as it can tell, still in its group. Refused offsets are kept. */
    private boolean send() {
        if (handled.isEmpty()) {
            return true;
        }
        try {
            consumer.commitSync(Map.copyOf(handled), COMMIT_TIMEOUT);
            handled.clear();
        } catch (WakeupException e) {
            return send(); // The wakeup was meant for poll. There is only ever one, and the flag still ends the loop.
        } catch (RebalanceInProgressException e) {
            log.debug("The commit of {} waits for a rebalance to end", handled);
        } catch (CommitFailedException | RetriableException e) {
            // Under KIP-848 a member can be refused and still own its partitions. If it has been evicted, the next
            // poll calls onPartitionsLost.
            log.warn("Could not commit {}: {}", handled, e.toString());
            nextCheck = nanoTime.getAsLong();
            return false;
        }
        return true;
    }

    /** Returns whether the cluster answered. */
    private boolean checkTopics() {
        try {
            topicIds.refresh();
            topicIds.requireNoneReplaced();
            startNewPartitions();
            return true;
        } catch (RetriableException e) {
            return false; // TopicIds has logged it.
        }
    }

    /** A commit names its topic by name, so the last owner may have put an offset of a deleted topic on this one. */
    private void startNewPartitions() {
        List<TopicPartition> ready = unchecked.stream().filter(topicIds::knows).toList();
        if (ready.isEmpty()) {
            return;
        }
        for (TopicPartition stale :
                topicIds.withCommitsOfAnOlderTopic(consumer.groupMetadata().groupId(), ready)) {
            log.warn("Reading {} from its beginning: its commit is of an older topic of that name", stale);
            consumer.seekToBeginning(List.of(stale));
        }
        consumer.resume(ready);
        ready.forEach(unchecked::remove);
    }
}
