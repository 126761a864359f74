package kafkalab.pool.internal.offsets;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import kafkalab.pool.PoolSnapshot;
import kafkalab.pool.internal.offsets.FinishedOffsets.Range;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.jspecify.annotations.Nullable;

/**
 * How far one partition has got, for one spell of ownership. Only the poll thread touches it, so it has no lock.
 *
 * <p>The commit point is the first fetched offset that is unfinished, or else the next offset to fetch. Nothing here
 * expects offset n + 1 to follow n: compaction and transactions leave gaps.
 */
public final class PartitionProgress {
    public static final int NO_EPOCH = -1;
    private static final long UNKNOWN = -1;

    /** In offset order. The first is always unfinished. */
    private final Deque<Slot> fetched = new ArrayDeque<>();

    /** What the previous owner finished above its commit point. */
    private FinishedOffsets inherited = FinishedOffsets.NONE;

    private long position = UNKNOWN;

    /** A commit names its leader epoch, so that the next owner can tell whether the log was truncated. */
    private int epochAtPosition = NO_EPOCH;

    private int newestEpoch = NO_EPOCH;
    private int unfinished;
    private long unfinishedBytes;

    public PartitionProgress(@Nullable OffsetAndMetadata committed) {
        if (committed != null) {
            position = committed.offset();
            epochAtPosition = committed.leaderEpoch().orElse(NO_EPOCH);
            inherited = CommitMetadata.decode(committed);
        }
    }

    /** A fetched record's place in the line. It holds no payload, so a finished record is freed at once. */
    public final class Slot {
        private final long offset;
        private final int epoch;
        private final int bytes;
        private final long fetchedAt;
        private boolean finished;

        private Slot(long offset, int epoch, int bytes, long fetchedAt) {
            this.offset = offset;
            this.epoch = epoch;
            this.bytes = bytes;
            this.fetchedAt = fetchedAt;
        }

        public long offset() {
            return offset;
        }

        /** Reaches only the progress that made this slot, so a late result cannot touch a later ownership. */
        public void finish() {
            finished = true;
            unfinished--;
            unfinishedBytes -= bytes;
            while (!fetched.isEmpty() && fetched.getFirst().finished) {
                fetched.removeFirst();
            }
        }
    }

    /** Notes a fetched record. Returns null if the previous owner has finished it already. */
    public @Nullable Slot add(long offset, int epoch, int bytes, long now) {
        moveTo(offset, epoch);
        moveTo(offset + 1, epoch);
        newestEpoch = Math.max(newestEpoch, epoch);
        if (epoch > inherited.leaderEpoch() || offset >= inherited.end()) {
            // The marks are passed, or else the log was truncated and these offsets now hold other records.
            inherited = FinishedOffsets.NONE;
        } else if (inherited.contains(offset)) {
            return null;
        }
        Slot slot = new Slot(offset, epoch, bytes, now);
        fetched.addLast(slot);
        unfinished++;
        unfinishedBytes += bytes;
        return slot;
    }

    /** Follows the consumer's position: forwards over a gap, or backwards after a seek or a reset. */
    public void moveTo(long newPosition, int epoch) {
        if (newPosition < position) {
            inherited = FinishedOffsets.NONE;
            while (!fetched.isEmpty() && fetched.getLast().offset >= newPosition) {
                fetched.removeLast();
            }
        }
        if (newPosition != position) {
            position = newPosition;
            epochAtPosition = epoch;
        }
    }

    /** What is safe to commit now. Empty while the position is not known. */
    public Optional<OffsetAndMetadata> toCommit(LogId log, int maxMetadataChars) {
        if (position == UNKNOWN) {
            return Optional.empty();
        }
        int epoch = fetched.isEmpty() ? epochAtPosition : fetched.getFirst().epoch;
        String metadata = CommitMetadata.encode(commitPoint(), finishedAboveCommitPoint(), log, maxMetadataChars);
        return Optional.of(new OffsetAndMetadata(commitPoint(), known(epoch), metadata));
    }

    /** Where fetching goes on, with the epoch that lets the consumer notice a truncated log. */
    public Optional<OffsetAndMetadata> toSeek() {
        return position == UNKNOWN
                ? Optional.empty()
                : Optional.of(new OffsetAndMetadata(position, known(epochAtPosition), ""));
    }

    private static Optional<Integer> known(int epoch) {
        return epoch < 0 ? Optional.empty() : Optional.of(epoch);
    }

    /** Everything fetched but the unfinished records, and then the inherited marks that are still ahead. */
    private FinishedOffsets finishedAboveCommitPoint() {
        List<Range> ranges = new ArrayList<>();
        long from = commitPoint();
        for (Slot slot : fetched) {
            if (!slot.finished) {
                append(ranges, from, slot.offset);
                from = slot.offset + 1;
            }
        }
        append(ranges, from, position);
        for (Range range : inherited.ranges()) {
            append(ranges, Math.max(range.from(), position), range.to());
        }
        return new FinishedOffsets(ranges, Math.max(newestEpoch, inherited.leaderEpoch()));
    }

    private static void append(List<Range> ranges, long from, long to) {
        if (from < to) {
            int last = ranges.size() - 1;
            boolean touches = last >= 0 && ranges.get(last).to() == from;
            ranges.add(new Range(touches ? ranges.remove(last).from() : from, to));
        }
    }

    public long commitPoint() {
        return fetched.isEmpty() ? position : fetched.getFirst().offset;
    }

    /** The next offset to fetch. */
    public long position() {
        return position;
    }

    public int unfinished() {
        return unfinished;
    }

    public long unfinishedBytes() {
        return unfinishedBytes;
    }

    public Optional<PoolSnapshot.Unfinished> oldest(long now) {
        return Optional.ofNullable(fetched.peekFirst())
                .map(slot -> new PoolSnapshot.Unfinished(slot.offset, Duration.ofNanos(now - slot.fetchedAt)));
    }
}
