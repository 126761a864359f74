package kafkalab.pool;

import static kafkalab.pool.SteppedPool.P0;
import static kafkalab.pool.SteppedPool.P1;
import static kafkalab.pool.SteppedPool.settings;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OrderingTest {
    private final Gates gates = new Gates();

    @ParameterizedTest
    @CsvSource({"KEY, 0 2 3 4 5 7", "PARTITION, 0 7", "NONE, 0 1 2 3 4 5 6 7"})
    void theOrderingDecidesWhatRunsAtOnce(Ordering ordering, String offsets) {
        List<Long> expected =
                List.of(offsets.split(" ", -1)).stream().map(Long::valueOf).toList();
        try (SteppedPool pool = new SteppedPool(settings().workers(8).ordering(ordering), gates)) {
            pool.consumer.rebalance(List.of(P0, P1));
            pool.add("a", 0, 1);
            pool.add("b", 2);
            pool.add(null, 3, 4);
            pool.add("", 5, 6);
            pool.turn();
            pool.add(P1, 7, "a", "the same key in another partition");

            PoolSnapshot snapshot = pool.turnUntil("they run", () -> gates.started.containsAll(expected));

            assertThat(snapshot.running()).isEqualTo(expected.size());
        }
    }

    @Test
    void aKeyBehindFiveHundredSlowRecordsRunsAsSoonAsItIsFetched() {
        try (SteppedPool pool = new SteppedPool(settings(), gates)) {
            pool.consumer.setMaxPollRecords(100);
            pool.add("a", LongStream.range(0, 500).toArray());
            pool.add("b", 500);

            pool.turnUntil("two records run", () -> gates.started.size() == 2);

            assertThat(gates.started).containsExactlyInAnyOrder(0L, 500L);
        }
    }

    @Test
    void aHotKeyGoesFirstButCannotStarveAnother() {
        try (SteppedPool pool = new SteppedPool(settings().workers(1), gates)) {
            pool.add("hot", LongStream.range(0, 100).toArray());
            pool.add("cold", 100);
            gates.open(LongStream.rangeClosed(0, 100).toArray());

            pool.turnUntilFinished(101);

            assertThat(gates.started.indexOf(100L)).isEqualTo(7);
        }
    }

    @Test
    void aKeyThatTurnsHotJumpsTheQueueOfNewKeys() {
        try (SteppedPool pool = new SteppedPool(settings().workers(2), gates)) {
            pool.add(null, LongStream.range(0, 20).toArray());
            pool.add("hot", LongStream.range(20, 50).toArray());

            pool.turnUntil("two records run", () -> gates.started.size() == 2);

            assertThat(gates.started).containsExactlyInAnyOrder(0L, 20L);
        }
    }
}
