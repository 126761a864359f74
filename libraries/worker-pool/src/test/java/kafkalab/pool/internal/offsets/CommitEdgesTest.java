package kafkalab.pool.internal.offsets;

import static kafkalab.pool.internal.offsets.CommitMetadata.MAX_CHARS;
import static kafkalab.pool.internal.offsets.CommitMetadataTest.LOG;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import kafkalab.pool.PoolSnapshot;
import kafkalab.pool.internal.offsets.FinishedOffsets.Range;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.junit.jupiter.api.Test;

/** The exact edges of a partition's commit, which random histories seldom touch. */
class CommitEdgesTest {
    private final PartitionProgress progress = new PartitionProgress(null);

    @Test
    void epochZeroIsAnEpochAndALogWithoutEpochsNamesNone() {
        progress.moveTo(5, PartitionProgress.NO_EPOCH);
        assertThat(commit().leaderEpoch()).isEmpty();

        progress.moveTo(6, 0);
        assertThat(commit().leaderEpoch()).contains(0);
    }

    @Test
    void aCommitNamesTheEpochOfItsFirstUnfinishedRecord() {
        progress.add(5, 3, 1, 0);
        progress.add(6, 4, 1, 0);

        assertThat(commit().leaderEpoch()).contains(3);
    }

    @Test
    void aRecordThatIsFetchedAgainHoldsTheCommitOnlyOnce() {
        progress.add(5, 0, 1, 0);

        progress.add(5, 0, 1, 0).finish();

        assertThat(commit().offset()).isEqualTo(6);
    }

    @Test
    void theOldestRecordsAgeIsCountedFromItsFetch() {
        progress.add(5, 0, 1, 100);

        assertThat(progress.oldest(130)).contains(new PoolSnapshot.Unfinished(5, Duration.ofNanos(30)));
    }

    /** Each of the four ranges takes four bits, and two characters hold one byte. */
    @Test
    void metadataUsesTheLastBitThatFits() {
        List<Range> ranges = List.of(new Range(1, 2), new Range(4, 5), new Range(7, 8), new Range(10, 11));

        String text = CommitMetadata.encode(
                0, new FinishedOffsets(ranges, 0), LOG, ("pool2:0:0::beef:" + LOG.topic()).length() + 2);

        assertThat(CommitMetadata.decode(new OffsetAndMetadata(0, text)).ranges())
                .isEqualTo(ranges.subList(0, 2));
    }

    /** A one, and then a number of 64 binary digits, which as a long would be negative. */
    @Test
    void aLengthThatOverflowsALongMarksNothing() {
        assertThat(CommitMetadata.decode(new OffsetAndMetadata(100, "pool1:100:0:AQAAAAAAAAAB")))
                .isEqualTo(FinishedOffsets.NONE);
    }

    private OffsetAndMetadata commit() {
        return progress.toCommit(LOG, MAX_CHARS).orElseThrow();
    }
}
