package kafkalab.pool.internal.polling;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import kafkalab.pool.internal.clients.TopicIds;
import kafkalab.pool.internal.offsets.CommitMetadata;
import kafkalab.pool.internal.offsets.LogId;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.OffsetMetadataTooLarge;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.StaleMemberEpochException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownMemberIdException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Commits progress, on the poll thread; the consumer runs commit callbacks there too.
 *
 * <p>A failed commit is never sent again, because it could land after a newer one. The partition just stays
 * unacknowledged, and the next commit carries whatever is true by then.
 *
 * <p>A commit names its topic and not the topic's id. So each follows a look at the ids, and leaves out a partition
 * whose log has gone. In case it still arrives too late, its metadata tells the next owner which log it was for.
 */
final class Committer {
    private static final Logger log = LoggerFactory.getLogger(Committer.class);
    private static final Duration TIMEOUT = Duration.ofSeconds(5);

    /** How a commit that was waited for ended. */
    enum Result {
        TAKEN,
        /** The group is changing. It may be taken after another poll. */
        REFUSED,
        NO_ANSWER
    }

    private final Consumer<?, ?> consumer;
    private final TopicIds topicIds;
    private int maxMetadataChars = CommitMetadata.MAX_CHARS;
    private boolean commitIsInFlight;
    private @Nullable KafkaException fatal;

    Committer(Consumer<?, ?> consumer, TopicIds topicIds) {
        this.consumer = consumer;
        this.topicIds = topicIds;
    }

    /** Whether the broker lacks some progress. Throws if the last commit showed that none can succeed. */
    boolean hasNews(Collection<OwnedPartition> partitions) {
        if (fatal != null) {
            throw fatal;
        }
        return !unacknowledged(partitions).isEmpty();
    }

    /** Commits in the background, one commit at a time. Call it right after the topics' ids have come. */
    void commitAsync(Collection<OwnedPartition> partitions) {
        Map<TopicPartition, OffsetAndMetadata> offsets =
                commitIsInFlight ? Map.of() : unacknowledged(confirmed(partitions));
        if (offsets.isEmpty()) {
            return;
        }
        List<OwnedPartition> owners = List.copyOf(partitions);
        commitIsInFlight = true;
        consumer.commitAsync(offsets, (sent, failure) -> {
            commitIsInFlight = false;
            if (failure == null) {
                acknowledge(owners, offsets);
            } else if (!canRecoverFrom(failure)) {
                fatal = new KafkaException("Offsets cannot be committed: " + failure, failure);
            }
        });
    }

    /** The consumer sends this after any commit in flight. */
    Result commitSync(Collection<OwnedPartition> partitions) {
        if (unacknowledged(partitions).isEmpty()) {
            return Result.TAKEN;
        } else if (!topicIds.askAndWait()) {
            return Result.NO_ANSWER;
        }
        Map<TopicPartition, OffsetAndMetadata> offsets = unacknowledged(confirmed(partitions));
        try {
            if (!offsets.isEmpty()) {
                consumer.commitSync(offsets, TIMEOUT);
                acknowledge(partitions, offsets);
            }
            return Result.TAKEN;
        } catch (KafkaException failure) {
            if (!canRecoverFrom(failure)) {
                throw failure;
            } else if (failure instanceof OffsetMetadataTooLarge) {
                return commitSync(partitions);
            }
            return failure instanceof TimeoutException ? Result.NO_ANSWER : Result.REFUSED;
        }
    }

    private List<OwnedPartition> confirmed(Collection<OwnedPartition> partitions) {
        return partitions.stream()
                .filter(partition -> partition.isConfirmedBy(topicIds))
                .toList();
    }

    /** What the group has committed, or nothing if it cannot be read now: without the marks, records only repeat. */
    Map<TopicPartition, OffsetAndMetadata> committed(Collection<TopicPartition> partitions) {
        try {
            return partitions.isEmpty() ? Map.of() : consumer.committed(Set.copyOf(partitions), TIMEOUT);
        } catch (KafkaException failure) {
            if (!isPassing(failure)) {
                throw failure;
            }
            log.warn("Could not read the commits of {}, so finished records may run again", partitions, failure);
            return Map.of();
        }
    }

    private Map<TopicPartition, OffsetAndMetadata> unacknowledged(Collection<OwnedPartition> partitions) {
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
        for (OwnedPartition partition : partitions) {
            Optional.ofNullable(partition.topicId)
                    .flatMap(topic ->
                            partition.progress.toCommit(new LogId(topicIds.cluster(), topic), maxMetadataChars))
                    .filter(commit -> isNews(commit, partition.acknowledged))
                    .ifPresent(commit -> offsets.put(partition.id, commit));
        }
        return offsets;
    }

    /** What another owner committed is not sent again just to name the log: it may lie past the log's end. */
    private static boolean isNews(OffsetAndMetadata commit, @Nullable OffsetAndMetadata acknowledged) {
        return acknowledged == null
                || commit.offset() != acknowledged.offset()
                || !CommitMetadata.decode(commit)
                        .ranges()
                        .equals(CommitMetadata.decode(acknowledged).ranges());
    }

    private static void acknowledge(Collection<OwnedPartition> owners, Map<TopicPartition, OffsetAndMetadata> sent) {
        owners.forEach(partition -> partition.acknowledged = sent.getOrDefault(partition.id, partition.acknowledged));
    }

    private boolean canRecoverFrom(Exception failure) {
        if (failure instanceof OffsetMetadataTooLarge && maxMetadataChars > 0) {
            maxMetadataChars /= 2;
            log.warn(
                    "The broker's offset.metadata.max.bytes is low: cutting metadata to {} characters",
                    maxMetadataChars);
            return true;
        }
        log.info("A commit failed: {}", failure.toString());
        return isPassing(failure);
    }

    /** A broker is away, or the group is changing. Further polls put either right, if need be by rejoining. */
    private static boolean isPassing(Exception failure) {
        return failure instanceof RetriableException
                || failure instanceof RebalanceInProgressException
                || failure instanceof CommitFailedException
                || failure instanceof StaleMemberEpochException
                || failure instanceof UnknownMemberIdException;
    }
}
