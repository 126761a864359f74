package kafkalab.pool.internal.polling;

import static kafkalab.pool.SteppedPool.P0;
import static kafkalab.pool.SteppedPool.P1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each limit at its edge, for two partitions that share 20 records and 1,000 bytes, with a window of 100. */
class BackPressureLimitsTest {
    private final OwnedPartition first = new OwnedPartition(P0, null, null);
    private final OwnedPartition second = new OwnedPartition(P1, null, null);

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            under its share of the records      | 1 | 9  | 1   | false
            at its share of the records         | 1 | 10 | 1   | true
            under two records for each worker   | 7 | 13 | 1   | false
            at two records for each worker      | 7 | 14 | 1   | true
            fewer bytes than are still free     | 1 | 1  | 499 | false
            as many bytes as are still free     | 1 | 1  | 500 | true
            """)
    void onlyAPartitionThatReachesALimitIsPaused(String name, int workers, int records, int bytes, boolean paused) {
        fetch(first, records, bytes);

        assertThat(full(pressure(workers))).isEqualTo(paused ? Set.of(P0) : Set.of());
    }

    @Test
    void aFullPoolPausesEvenAPartitionThatIsUnderItsShare() {
        fetch(first, 19, 1);
        fetch(second, 1, 1);

        assertThat(full(pressure(1))).containsExactlyInAnyOrder(P0, P1);
    }

    @Test
    void theWindowIsCountedFromTheCommitPoint() {
        BackPressure pressure = pressure(1);
        first.progress.add(500, 0, 1, 0);

        first.progress.moveTo(599, 0);
        assertThat(full(pressure)).isEmpty();

        first.progress.moveTo(600, 0);
        assertThat(full(pressure)).containsExactly(P0);
    }

    @Test
    void anIdlePoolHasNoRoomToWaitFor() {
        for (OwnedPartition partition : List.of(first, second)) {
            partition.progress.moveTo(7, 0);
            partition.endOffset = OptionalLong.of(7);
        }

        assertThat(pressure(1).onlyFullOnesHaveRecords(Set.of(), false)).isFalse();
    }

    @Test
    void besideIdlePartitionsABusyOneIsGivenTimeToDrainBeforeItIsPaused() {
        OwnedPartition busy = new OwnedPartition(P0, null, null);
        OwnedPartition other = new OwnedPartition(P1, null, null);
        LongStream.range(0, 5).forEach(offset -> busy.progress.add(offset, 0, 1, 0));
        other.progress.moveTo(7, 0);
        BackPressure pressure =
                new BackPressure(List.of(busy, other), new BackPressure.Limits(10, 1000, 1000), 1, () -> false);

        other.endOffset = OptionalLong.of(7);
        assertThat(pressure.onlyFullOnesHaveRecords(Set.of(P0), false)).isTrue();
        assertThat(pressure.onlyFullOnesHaveRecords(Set.of(P1), false)).isFalse();

        other.endOffset = OptionalLong.of(8);
        assertThat(pressure.onlyFullOnesHaveRecords(Set.of(P0), false)).isFalse();
    }

    @Test
    void aStuckRecordThatIsLargerThanTheWholeLimitStopsNoOtherPartition() {
        fetch(first, 1, 5000);

        assertThat(full(pressure(1))).containsExactly(P0);
    }

    @Test
    void aPollMayBringHalfOfWhatIsFreeButNoLessThanAnEighthOfTheLimit() {
        assertThat(pressure(1).bytesForOnePoll()).isEqualTo(500);

        fetch(first, 1, 500);
        fetch(second, 1, 450);
        assertThat(pressure(1).bytesForOnePoll()).isEqualTo(125);
    }

    @Test
    void whenStuckPartitionsHaveUsedUpTheBytesAnEmptyOneGoesOnUntilTwiceTheLimit() {
        List<OwnedPartition> all = new ArrayList<>(List.of(first));
        BackPressure pressure = new BackPressure(all, new BackPressure.Limits(100, 1000, 100), 1, () -> false);
        for (int stuck = 1; stuck <= 4; stuck++) {
            all.add(new OwnedPartition(new TopicPartition("stuck", stuck), null, null));
            fetch(all.get(stuck), 1, 500);

            assertThat(pressure.fullness(false).test(first))
                    .as("beside %d", stuck)
                    .isEqualTo(stuck == 4);
        }
    }

    private Set<TopicPartition> full(BackPressure pressure) {
        return Stream.of(first, second)
                .filter(pressure.fullness(false))
                .map(partition -> partition.id)
                .collect(Collectors.toSet());
    }

    private static void fetch(OwnedPartition partition, int records, int bytesEach) {
        for (int offset = 0; offset < records; offset++) {
            partition.progress.add(offset, 0, bytesEach, 0);
        }
    }

    private BackPressure pressure(int workers) {
        return new BackPressure(List.of(first, second), new BackPressure.Limits(20, 1000, 100), workers, () -> false);
    }
}
