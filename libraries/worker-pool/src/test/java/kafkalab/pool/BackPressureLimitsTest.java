package kafkalab.pool;

import static kafkalab.pool.SteppedPool.P0;
import static kafkalab.pool.SteppedPool.P1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each limit at its edge, for two partitions that share 20 records and 1,000 bytes, with a window of 100. */
class BackPressureLimitsTest {
    private final ScriptedConsumer consumer = new ScriptedConsumer();
    private final OwnedPartition first = new OwnedPartition(P0, null);
    private final OwnedPartition second = new OwnedPartition(P1, null);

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

        assertThat(pressure(workers).apply(false)).isEqualTo(paused);
        assertThat(consumer.paused()).isEqualTo(paused ? Set.of(P0) : Set.of());
    }

    @Test
    void aFullPoolPausesEvenAPartitionThatIsUnderItsShare() {
        fetch(first, 19, 1);
        fetch(second, 1, 1);

        pressure(1).apply(false);

        assertThat(consumer.paused()).containsExactlyInAnyOrder(P0, P1);
    }

    @Test
    void theWindowIsCountedFromTheCommitPoint() {
        BackPressure pressure = pressure(1);
        first.progress.add(500, 0, 1, 0);

        first.progress.moveTo(599, 0);
        assertThat(pressure.apply(false)).isFalse();

        first.progress.moveTo(600, 0);
        assertThat(pressure.apply(false)).isTrue();
    }

    @Test
    void anIdlePoolHasNoRoomToWaitFor() {
        for (OwnedPartition partition : List.of(first, second)) {
            partition.progress.moveTo(7, 0);
            partition.endOffset = OptionalLong.of(7);
        }

        assertThat(pressure(1).onlyFullOnesHaveRecords(Set.of(), false)).isFalse();
    }

    private static void fetch(OwnedPartition partition, int records, int bytesEach) {
        for (int offset = 0; offset < records; offset++) {
            partition.progress.add(offset, 0, bytesEach, 0);
        }
    }

    private BackPressure pressure(int workers) {
        consumer.assign(List.of(P0, P1));
        return new BackPressure(consumer, List.of(first, second), new BackPressure.Limits(20, 1000, 100), workers);
    }
}
