package kafkalab.pool.internal.offsets;

import static kafkalab.pool.internal.offsets.CommitMetadata.MAX_CHARS;
import static kafkalab.pool.internal.offsets.CommitMetadataTest.LOG;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import kafkalab.pool.internal.offsets.PartitionProgress.Slot;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;

class PartitionProgressTest {

    /** The model is two sets: the offsets in the log, and those that are finished. */
    @Property(seed = "4", tries = 200)
    void throughAnyHandoversEachRecordRunsOnceAndNoCommitPassesOne(@ForAll long seed) {
        Random random = new Random(seed);
        NavigableSet<Long> log = new TreeSet<>(random.longs(80, 0, 150).boxed().toList());
        Set<Long> finished = new HashSet<>();
        PartitionProgress progress = new PartitionProgress(new OffsetAndMetadata(0));
        List<Slot> open = new ArrayList<>();
        long position = 0;

        while (finished.size() < log.size()) {
            int step = random.nextInt(40);
            Long next = log.ceiling(position);
            if (step == 0) {
                OffsetAndMetadata commit = commitOf(progress);
                progress = new PartitionProgress(commit);
                position = commit.offset();
                open.forEach(Slot::finish); // Late results, which must not count.
                open.clear();
            } else if (step < 28 && next != null) {
                Slot slot = progress.add(next, 0, 10, 0);
                position = next + 1;
                assertThat(slot == null).as("%d is skipped", next).isEqualTo(finished.contains(next));
                if (slot != null) {
                    open.add(slot);
                }
            } else if (!open.isEmpty()) {
                Slot slot = open.remove(random.nextInt(open.size()));
                slot.finish();
                finished.add(slot.offset());
            }
            assertThat(progress.commitPoint())
                    .isEqualTo(open.isEmpty() ? position : open.get(0).offset());
            assertThat(progress.unfinishedBytes()).isEqualTo(10L * open.size());
        }
    }

    @Example
    void marksDoNotApplyToRecordsThatALaterLeaderWroteInTheirPlace() {
        PartitionProgress next = new PartitionProgress(fiveIsOpenAndSixAndSevenAreFinished());

        assertThat(next.add(6, 3, 1, 0)).isNull();
        assertThat(next.add(7, 4, 1, 0)).isNotNull();
    }

    @Example
    void marksDoNotApplyAfterASeekBackwards() {
        PartitionProgress next = new PartitionProgress(fiveIsOpenAndSixAndSevenAreFinished());

        assertThat(next.add(0, 3, 1, 0)).isNotNull();
        assertThat(next.add(6, 3, 1, 0)).isNotNull();
    }

    @Example
    void aCommitPastATransactionMarkerNamesTheMarkersEpoch() {
        PartitionProgress progress = new PartitionProgress(null);
        assertThat(progress.toCommit(LOG, MAX_CHARS)).isEmpty();

        progress.add(5, 3, 1, 0).finish();
        progress.moveTo(7, 4);

        assertThat(commitOf(progress).offset()).isEqualTo(7);
        assertThat(commitOf(progress).leaderEpoch()).contains(4);
    }

    private static OffsetAndMetadata fiveIsOpenAndSixAndSevenAreFinished() {
        PartitionProgress progress = new PartitionProgress(null);
        progress.add(5, 3, 1, 0);
        progress.add(6, 3, 1, 0).finish();
        progress.add(7, 3, 1, 0).finish();
        return commitOf(progress);
    }

    private static OffsetAndMetadata commitOf(PartitionProgress progress) {
        return progress.toCommit(LOG, MAX_CHARS).orElseThrow();
    }
}
