package kafkalab.pool.internal.polling;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import kafkalab.pool.internal.clients.ClientMetric;
import kafkalab.pool.internal.clients.TopicIds;
import kafkalab.pool.internal.offsets.PartitionProgress;
import kafkalab.pool.internal.polling.OwnedPartition.Flow;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The partitions that the pool owns, and the only place where the consumer is paused, resumed or moved. For the poll
 * thread.
 *
 * <p>A pause alone does not bound memory. The consumer keeps what it has fetched for a paused partition, and with it
 * the broker's whole response. It has no call to drop that, but does so when it finds the position moved. So a full
 * partition whose data may have lain there for long is parked at the end of its log until a poll has been through the
 * consumer's buffer, and is then put back.
 */
final class OwnedPartitions {
    private static final Logger log = LoggerFactory.getLogger(OwnedPartitions.class);

    private final Map<TopicPartition, OwnedPartition> owned = new HashMap<>();
    private final Consumer<?, ?> consumer;
    private final LongSupplier bytesReceived;

    /** What the consumer holds for full partitions has all come within this many bytes of the newest. */
    private final long maxHeldBytes;

    private long receivedBeforePoll;

    OwnedPartitions(Consumer<?, ?> consumer, PoolSettings settings) {
        this.consumer = consumer;
        this.bytesReceived = ClientMetric.bytesReceived(consumer);
        this.maxHeldBytes = settings.client().maxHeldBytes(settings.limits().bytes());
    }

    /** A live view. */
    Collection<OwnedPartition> all() {
        return owned.values();
    }

    Set<TopicPartition> ids() {
        return Set.copyOf(owned.keySet());
    }

    @Nullable
    OwnedPartition get(TopicPartition id) {
        return owned.get(id);
    }

    void add(OwnedPartition partition) {
        partition.receivedWhenEmpty = receivedBeforePoll;
        owned.putIfAbsent(partition.id, partition);
    }

    List<OwnedPartition> remove(Collection<TopicPartition> ids) {
        return ids.stream().map(owned::remove).filter(Objects::nonNull).toList();
    }

    /** Puts a partition at the start of the new log, for each whose topic was created again. Returns the old ones. */
    List<OwnedPartition> followNewLogs(TopicIds ids) {
        List<OwnedPartition> replaced = new ArrayList<>();
        for (OwnedPartition partition : owned.values()) {
            Uuid current = ids.idOf(partition.id.topic());
            if (partition.topicId == null) {
                partition.topicId = current;
            } else if (current != null && !current.equals(partition.topicId)) {
                replaced.add(partition);
            }
        }
        if (!replaced.isEmpty()) {
            List<TopicPartition> names = replaced.stream().map(old -> old.id).toList();
            log.warn("The topic of {} was deleted and created again. The pool reads it from its start.", names);
            remove(names).forEach(old -> add(new OwnedPartition(old.id, ids.idOf(old.id.topic()), null)));
            consumer.seekToBeginning(names);
            consumer.resume(names);
        }
        return replaced;
    }

    /** Call before each poll. Returns whether any partition is full. */
    boolean holdBack(Predicate<OwnedPartition> full) {
        receivedBeforePoll = bytesReceived.getAsLong();
        List<TopicPartition> toPause = new ArrayList<>();
        List<TopicPartition> toResume = new ArrayList<>();
        boolean anyFull = false;
        for (OwnedPartition partition : owned.values()) {
            Flow next = !full.test(partition) ? Flow.FETCHING : holdsOldData(partition) ? Flow.PARKED : Flow.PAUSED;
            anyFull |= next != Flow.FETCHING;
            if (next != partition.flow) {
                if (next == Flow.PAUSED || partition.flow == Flow.PAUSED) {
                    (next == Flow.PAUSED ? toPause : toResume).add(partition.id);
                }
                parkOrPutBack(partition, next);
                partition.flow = next;
            }
        }
        if (!toPause.isEmpty()) {
            consumer.pause(toPause);
        }
        if (!toResume.isEmpty()) {
            consumer.resume(toResume);
        }
        return anyFull;
    }

    private boolean holdsOldData(OwnedPartition partition) {
        return receivedBeforePoll - partition.receivedWhenEmpty > maxHeldBytes
                && partition.progress.toSeek().isPresent();
    }

    private void parkOrPutBack(OwnedPartition partition, Flow next) {
        if (next == Flow.PARKED) {
            consumer.seekToEnd(List.of(partition.id));
        } else if (partition.flow == Flow.PARKED) {
            consumer.seek(partition.id, partition.progress.toSeek().orElseThrow());
            partition.receivedWhenEmpty = receivedBeforePoll;
        }
    }

    /** Call after a poll that returned less than it could: it has been through all that was not paused. */
    void bufferWasEmptied() {
        for (OwnedPartition partition : owned.values()) {
            if (partition.flow != Flow.PAUSED) {
                partition.receivedWhenEmpty = receivedBeforePoll;
            }
        }
    }

    /** Has a record that the pool did not take, and all after it, fetched again. */
    void rewind(OwnedPartition partition, ConsumerRecord<?, ?> record) {
        consumer.seek(partition.id, new OffsetAndMetadata(record.offset(), record.leaderEpoch(), ""));
    }

    /** Notes where the logs end. Call only when every polled record is entered in its progress, or rewound. */
    void readEnds(boolean evenIfKnown) {
        for (OwnedPartition partition : owned.values()) {
            boolean moved = partition.progress.position() != partition.positionWhenEndWasRead;
            if (partition.flow != Flow.PARKED && (partition.endOffset.isEmpty() || (evenIfKnown && moved))) {
                consumer.currentLag(partition.id).ifPresent(lag -> noteEnd(partition, lag));
            }
        }
    }

    private void noteEnd(OwnedPartition partition, long offsetsToFetch) {
        try {
            long position = consumer.position(partition.id, Duration.ZERO);
            // Gives a partition that has had no records a commit too. With auto.offset.reset=latest, its next
            // owner would otherwise skip whatever arrives during the handover.
            partition.progress.moveTo(position, PartitionProgress.NO_EPOCH);
            partition.positionWhenEndWasRead = position;
            partition.endOffset = OptionalLong.of(position + offsetsToFetch);
        } catch (TimeoutException e) {
            log.debug("The position in {} is being checked with a new leader", partition.id, e);
        }
    }
}
