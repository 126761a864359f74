package kafkalab.pool;

import static kafkalab.pool.SteppedPool.P0;
import static kafkalab.pool.SteppedPool.P1;
import static kafkalab.pool.SteppedPool.settings;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.LongStream;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class BackPressureTest {
    private final CountDownLatch release = new CountDownLatch(1);
    private final RecordHandler<String, String> held = record -> release.await();

    @Test
    void theBoundHoldsWhenAPausedPartitionLeavesAndComesBack() {
        try (SteppedPool pool = new SteppedPool(settings().workers(1).maxBufferedRecords(20), held)) {
            pool.consumer.setMaxPollRecords(5);
            pool.consumer.rebalance(List.of(P0, P1));
            fill(pool, P0, 0, 50);
            fill(pool, P1, 0, 50);
            assertThat(turns(pool, 6).unfinished()).isEqualTo(20);

            pool.consumer.rebalance(List.of(P0));
            pool.consumer.rebalance(List.of(P0, P1));
            fill(pool, P0, 10, 50);
            fill(pool, P1, 0, 50);
            PoolSnapshot snapshot = turns(pool, 6);
            assertThat(snapshot.unfinished()).isEqualTo(20);
            assertThat(snapshot.partitions().values()).hasSize(2).allMatch(PoolSnapshot.Partition::paused);

            release.countDown();
            pool.turnUntil(
                    "both are done",
                    () -> pool.consumer.stored.values().stream().allMatch(c -> c.offset() == 50));
        }
    }

    @Test
    void aPartitionThatArrivesAtAFullPoolIsPausedBeforeItCanDeliver() {
        try (SteppedPool pool = new SteppedPool(settings().maxBufferedRecords(5), held)) {
            fill(pool, P0, 0, 5);
            pool.turn();
            pool.consumer.schedulePollTask(() -> {
                pool.consumer.rebalance(List.of(P0, P1));
                fill(pool, P1, 0, 5);
            });

            assertThat(pool.turn().unfinished()).isEqualTo(5);
        }
    }

    @Test
    void bytesAreBoundedAndARecordLargerThanTheBoundStillRuns() {
        try (SteppedPool pool = new SteppedPool(settings().maxBufferedBytes(1000), held)) {
            pool.consumer.setMaxPollRecords(1);
            LongStream.range(0, 3).forEach(offset -> pool.add(P0, offset, null, "x".repeat(5000)));

            assertThat(turns(pool, 4).unfinishedBytes()).isEqualTo(5000);

            release.countDown();
            assertThat(pool.turnUntilFinished(3).unfinishedBytes()).isZero();
        }
    }

    @Test
    void aStuckRecordHoldsItsPartitionAtTheWindowAndIsReported() {
        RecordHandler<String, String> stuckAtZero = record -> {
            if (record.partition() == 0 && record.offset() == 0) {
                release.await();
            }
        };
        try (SteppedPool pool = new SteppedPool(settings().maxWindow(100), stuckAtZero)) {
            pool.consumer.setMaxPollRecords(50);
            pool.consumer.updateEndOffsets(Map.of(P0, 300L, P1, 300L));
            pool.consumer.rebalance(List.of(P0, P1));
            fill(pool, P0, 0, 300);
            fill(pool, P1, 0, 300);
            pool.turnUntilFinished(99 + 300);
            pool.advance(Duration.ofHours(1));

            PoolSnapshot snapshot = pool.turn();

            assertThat(snapshot.finished()).isEqualTo(99 + 300);
            PoolSnapshot.Partition stuck = snapshot.partitions().get(P0);
            assertThat(stuck.paused()).isTrue();
            assertThat(stuck.lag()).hasValue(300);
            assertThat(snapshot.lag()).isEqualTo(300);
            assertThat(stuck.oldest().orElseThrow().offset()).isZero();
            assertThat(stuck.oldest().orElseThrow().age()).isGreaterThan(Duration.ofHours(1));
        }
    }

    @Test
    void withEverythingPausedThePollDoesNotWait() {
        try (SteppedPool pool = new SteppedPool(settings().maxBufferedRecords(5), held)) {
            fill(pool, P0, 0, 5);

            turns(pool, 2);

            assertThat(pool.consumer.lastPollTimeout()).isZero();
        }
    }

    private static void fill(SteppedPool pool, TopicPartition partition, long from, long to) {
        LongStream.range(from, to).forEach(offset -> pool.add(partition, offset, null, "value"));
    }

    private static PoolSnapshot turns(SteppedPool pool, int count) {
        for (int i = 1; i < count; i++) {
            pool.turn();
        }
        return pool.turn();
    }
}
