package kafkalab.pool;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;

/**
 * Pauses the partitions that may not grow, on the poll thread. A paused consumer still polls, and so stays in its
 * group. What is full is worked out afresh each time, and a limit can be passed by one poll's records.
 */
final class BackPressure {
    /**
     * @param records unfinished records in the pool
     * @param bytes their size
     * @param window offsets between one partition's commit point and its position
     */
    record Limits(int records, long bytes, int window) {}

    private final Consumer<?, ?> consumer;
    private final Collection<OwnedPartition> partitions;
    private final Limits limits;
    private final int workers;

    /** {@code partitions} is a live view of what the pool owns. */
    BackPressure(Consumer<?, ?> consumer, Collection<OwnedPartition> partitions, Limits limits, int workers) {
        this.consumer = consumer;
        this.partitions = partitions;
        this.limits = limits;
        this.workers = workers;
    }

    /** Pauses and resumes as needed, and returns whether anything is paused. */
    boolean apply(boolean stopping) {
        Predicate<OwnedPartition> full = fullness(stopping);
        List<TopicPartition> toPause = new ArrayList<>();
        List<TopicPartition> toResume = new ArrayList<>();
        boolean anyPaused = false;
        for (OwnedPartition partition : partitions) {
            if (full.test(partition) != partition.paused) {
                partition.paused = !partition.paused;
                (partition.paused ? toPause : toResume).add(partition.id);
            }
            anyPaused |= partition.paused;
        }
        if (!toPause.isEmpty()) {
            consumer.pause(toPause);
        }
        if (!toResume.isEmpty()) {
            consumer.resume(toResume);
        }
        return anyPaused;
    }

    /**
     * Whether every partition with something to fetch is full. A poll would then ask the broker about idle partitions
     * alone, the broker would sit on that request, and a partition that got room meanwhile would wait behind it.
     */
    boolean onlyFullOnesHaveRecords(Set<TopicPartition> justPolled, boolean stopping) {
        Predicate<OwnedPartition> full = fullness(stopping);
        boolean anyFull = false;
        for (OwnedPartition partition : partitions) {
            if (full.test(partition)) {
                anyFull = true;
            } else if (!partition.caughtUp() || justPolled.contains(partition.id)) {
                return false;
            }
        }
        return anyFull;
    }

    int unfinished() {
        int records = 0;
        for (OwnedPartition partition : partitions) {
            records += partition.progress.unfinished();
        }
        return records;
    }

    /** A partition gets a share of the records, and no more bytes than are still free: a stuck one leaves room. */
    private Predicate<OwnedPartition> fullness(boolean stopping) {
        if (stopping || unfinished() >= limits.records()) {
            return partition -> true;
        }
        long share = Math.max(limits.records() / Math.max(1, partitions.size()), 2L * workers);
        long freeBytes = limits.bytes() - unfinishedBytes();
        return partition -> partition.progress.unfinished() >= share
                || partition.progress.unfinishedBytes() >= freeBytes
                || partition.progress.position() - partition.progress.commitPoint() >= limits.window();
    }

    private long unfinishedBytes() {
        long bytes = 0;
        for (OwnedPartition partition : partitions) {
            bytes += partition.progress.unfinishedBytes();
        }
        return bytes;
    }
}
