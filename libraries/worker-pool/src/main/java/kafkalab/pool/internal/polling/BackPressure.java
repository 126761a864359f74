package kafkalab.pool.internal.polling;

import java.util.Collection;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.apache.kafka.common.TopicPartition;

/**
 * Says which partitions may not grow, for the poll thread. What is full is worked out afresh each time, and a limit
 * can be passed by one poll's records.
 */
public final class BackPressure {
    /**
     * Where fetching pauses.
     *
     * @param records unfinished records in the pool
     * @param bytes their size
     * @param window offsets between one partition's commit point and its position
     */
    public record Limits(int records, long bytes, int window) {}

    private final Collection<OwnedPartition> partitions;
    private final Limits limits;
    private final int workers;
    private final BooleanSupplier inOutage;

    /** {@code partitions} is a live view of what the pool owns. */
    BackPressure(Collection<OwnedPartition> partitions, Limits limits, int workers, BooleanSupplier inOutage) {
        this.partitions = partitions;
        this.limits = limits;
        this.workers = workers;
        this.inOutage = inOutage;
    }

    /** A partition gets a share of the records, and no more bytes than are still free: a stuck one leaves room. */
    Predicate<OwnedPartition> fullness(boolean stopping) {
        if (stopping || unfinished() >= limits.records()) {
            return partition -> true;
        }
        long share = Math.max(limits.records() / Math.max(1, partitions.size()), 2L * workers);
        long free = freeBytes();
        // Several stuck partitions can use it all up. The others then still get a little, up to twice the limit in all.
        long bytes =
                free > -limits.bytes() ? Math.max(free, limits.bytes() / 4 / Math.max(1, partitions.size()) + 1) : 0;
        // What looks like an outage may be bad records at the start of a full window. Only new records can show that.
        long window = inOutage.getAsBoolean() ? Long.MAX_VALUE : limits.window();
        return partition -> partition.progress.unfinished() >= share
                || partition.progress.unfinishedBytes() >= bytes
                || partition.progress.position() - partition.progress.commitPoint() >= window;
    }

    /** Half of what is free, so that one partition cannot take it all. With too little, most polls would be cut. */
    long bytesForOnePoll() {
        return Math.max(freeBytes() / 2, limits.bytes() / 8);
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

    /** One record can be larger than the limit. If it is stuck, it must not stop the other partitions. */
    private long freeBytes() {
        long free = limits.bytes();
        for (OwnedPartition partition : partitions) {
            free -= Math.min(partition.progress.unfinishedBytes(), limits.bytes() - limits.bytes() / 4);
        }
        return free;
    }
}
