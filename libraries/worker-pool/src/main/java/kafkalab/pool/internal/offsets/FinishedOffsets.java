package kafkalab.pool.internal.offsets;

import java.util.List;

/**
 * The offsets above a commit point that need no more work. Immutable.
 *
 * @param ranges in ascending order, neither empty nor touching
 * @param leaderEpoch no record in the ranges was written under a later leader; -1 if the log has no epochs
 */
public record FinishedOffsets(List<Range> ranges, int leaderEpoch) {
    static final FinishedOffsets NONE = new FinishedOffsets(List.of(), -1);

    /** The offsets from {@code from} up to, but not including, {@code to}. */
    public record Range(long from, long to) {}

    public FinishedOffsets {
        ranges = List.copyOf(ranges);
    }

    /** The offset after the highest finished one. */
    long end() {
        return ranges.isEmpty() ? 0 : ranges.get(ranges.size() - 1).to();
    }

    boolean contains(long offset) {
        int low = 0;
        int high = ranges.size() - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            Range range = ranges.get(middle);
            if (offset < range.from()) {
                high = middle - 1;
            } else if (offset >= range.to()) {
                low = middle + 1;
            } else {
                return true;
            }
        }
        return false;
    }
}
