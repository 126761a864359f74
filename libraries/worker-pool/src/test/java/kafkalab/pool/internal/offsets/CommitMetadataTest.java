package kafkalab.pool.internal.offsets;

import static kafkalab.pool.internal.offsets.CommitMetadata.MAX_CHARS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import kafkalab.pool.internal.offsets.FinishedOffsets.Range;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.AlphaChars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.NumericChars;
import net.jqwik.api.constraints.Size;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.Uuid;

class CommitMetadataTest {
    static final LogId LOG = new LogId(0xbeef, Uuid.fromString("AAAAAAAAAAAAAAAAAAAAAQ"));

    /** Brokers hold this text across upgrades of the pool. It must read the same for ever. */
    @Example
    void bothVersionsArePinned() {
        FinishedOffsets finished = new FinishedOffsets(List.of(new Range(101, 106), new Range(108, 109)), 7);

        assertThat(CommitMetadata.encode(100, finished, LOG, MAX_CHARS))
                .isEqualTo("pool2:100:7:ogo:beef:AAAAAAAAAAAAAAAAAAAAAQ");
        assertThat(decode(100, "pool2:100:7:ogo:beef:AAAAAAAAAAAAAAAAAAAAAQ")).isEqualTo(finished);
        assertThat(CommitMetadata.logOf(new OffsetAndMetadata(100, "pool2:100:-1::beef:AAAAAAAAAAAAAAAAAAAAAQ")))
                .contains(LOG);
        assertThat(CommitMetadata.logOf(new OffsetAndMetadata(100, "pool1:100:7:ogo")))
                .isEmpty();
        assertThat(decode(100, "pool1:100:7:ogo")).isEqualTo(finished);
    }

    @Example
    void foreignTextMarksNothing() {
        for (String text : List.of(
                "",
                "host-17",
                "pool2:100:7:ogo",
                "pool1:99:7:ogo",
                "pool1:100:7:o",
                "pool1:100:7:AQ",
                "pool1:100:99999999999:ogo",
                "pool1:100:7:AAAAAAAAAAAAAAAA_w")) {
            assertThat(decode(100, text).ranges()).as(text).isEmpty();
        }
    }

    @Property(seed = "4", tries = 300)
    void anyTextDecodesToAscendingRanges(@ForAll @AlphaChars @NumericChars String runs) {
        long previousEnd = 99;
        for (Range range : decode(100, "pool1:100:0:" + runs).ranges()) {
            assertThat(range.from()).isGreaterThan(previousEnd).isLessThan(range.to());
            previousEnd = range.to();
        }
    }

    @Property(seed = "4", tries = 300)
    void whatIsReadBackIsTheLowEndOfWhatWasWritten(
            @ForAll @LongRange(max = Long.MAX_VALUE / 2) long commitPoint,
            @ForAll @Size(max = 60) List<@LongRange(min = 1, max = 1L << 40) Long> lengths,
            @ForAll @IntRange(max = 250) int limit) {
        List<Range> ranges = new ArrayList<>();
        long end = commitPoint - 1;
        for (int i = 0; i + 1 < lengths.size(); i += 2) {
            long from = end + lengths.get(i);
            end = from + lengths.get(i + 1);
            ranges.add(new Range(from, end));
        }
        FinishedOffsets finished = new FinishedOffsets(ranges, 3);

        String cut = CommitMetadata.encode(commitPoint, finished, LOG, limit);
        List<Range> read = decode(commitPoint, cut).ranges();

        assertThat(cut).hasSizeLessThanOrEqualTo(limit);
        assertThat(read).isEqualTo(ranges.subList(0, read.size()));
        assertThat(decode(commitPoint, CommitMetadata.encode(commitPoint, finished, LOG, MAX_CHARS))
                        .ranges())
                .isEqualTo(ranges);
    }

    /** Stretches of two are the dearest pattern. */
    @Example
    void theDefaultWindowAndOneMorePollAlwaysFit() {
        long start = Long.MAX_VALUE / 2 + 1;
        OffsetAndMetadata commit = commitAfter(start, 16_000, offset -> offset % 4 >= 2);

        assertThat(CommitMetadata.decode(commit).end()).isEqualTo(start + 16_000);
    }

    @Example
    void aRandomHalfOfFiftyThousandIsCutToFit() {
        Random random = new Random(4);
        boolean[] done = new boolean[50_001];
        OffsetAndMetadata commit = commitAfter(0, done.length, offset -> {
            done[(int) offset] = offset > 0 && random.nextBoolean();
            return done[(int) offset];
        });
        FinishedOffsets read = CommitMetadata.decode(commit);

        assertThat(commit.offset()).isZero();
        assertThat(commit.metadata()).hasSizeBetween(MAX_CHARS - 4, MAX_CHARS);
        assertThat(read.end()).isGreaterThan(20_000);
        assertThat(LongStream.range(0, read.end()).filter(offset -> read.contains(offset) != done[(int) offset]))
                .isEmpty();
    }

    private static OffsetAndMetadata commitAfter(long start, int records, LongPredicate finishes) {
        PartitionProgress progress = new PartitionProgress(null);
        for (long offset = start; offset < start + records; offset++) {
            PartitionProgress.Slot slot = progress.add(offset, Integer.MAX_VALUE, 1, 0);
            if (finishes.test(offset)) {
                slot.finish();
            }
        }
        return progress.toCommit(LOG, MAX_CHARS).orElseThrow();
    }

    private static FinishedOffsets decode(long offset, String text) {
        return CommitMetadata.decode(new OffsetAndMetadata(offset, text));
    }
}
