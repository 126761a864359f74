package kafkalab.threads.experiments.scaling;

import kafkalab.threads.experiments.HandOff;
import kafkalab.threads.experiments.Rate;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.junit.Claim;
import kafkalab.support.junit.LabTest;
import kafkalab.support.junit.Narrated;
import org.junit.jupiter.api.Test;

/** These experiments measure speed. The tests check only what does not depend on the machine. */
@LabTest
class ScalingTest {
    @Test
    @Claim({"equal-count-best", "benefit-scalability"})
    void noMoreThreadsWorkThanThereArePartitions(Lab lab) {
        var seen = new Throughput(GroupMode.CLASSIC_EAGER).run(lab);

        assertThat(seen.rates().keySet()).containsExactly(1, 2, 3, 4, 6, 9);
        assertThat(seen.rates().values()).extracting(Rate::busyThreads).containsExactly(1, 2, 3, 4, 6, 6);
        assertThat(Narrated.answer(seen)).startsWith("3 threads are");
    }

    @Test
    @Claim({"per-thread-sockets", "per-thread-broker-load"})
    void everyThreadHoldsConnectionsOfItsOwnEvenWithNoPartition(Lab lab) {
        var seen = new BrokerLoad().run(lab);

        assertThat(seen.loads()).extracting(BrokerLoad.Load::threads).containsExactly(1, 4, 8);
        assertThat(seen.loads()).allSatisfy(load -> {
            assertThat(load.connections()).isGreaterThanOrEqualTo(2 * load.threads());
            assertThat(load.fetches()).isPositive();
            assertThat(load.heartbeats()).isPositive();
        });
        assertThat(Narrated.answer(seen)).startsWith("8 threads hold");
    }

    @Test
    @Claim("partitions-speed-writes")
    void bothTopicsTakeTheSameWritesAndTheWideOneSpreadsThem(Lab lab) {
        var seen = new WriteSpeed().run(lab);

        assertThat(seen.toTen().records()).isEqualTo(seen.toOne().records());
        assertThat(seen.stored()).hasSize(10).doesNotContain(0L);
        assertThat(seen.stored().stream().mapToLong(Long::longValue).sum()).isEqualTo(150_000);
        assertThat(Narrated.answer(seen)).contains("times as fast");
    }

    @Test
    @Claim("per-thread-faster")
    void aPoolPutsMoreThreadsToWorkThanThereArePartitions(Lab lab) {
        var seen = new HandOff().run(lab);

        for (HandOff.Race race : List.of(seen.empty(), seen.waiting())) {
            assertThat(race.perThread().busyThreads()).isEqualTo(3);
            assertThat(race.pooled().busyThreads()).isEqualTo(24);
        }
        assertThat(Narrated.answer(seen)).startsWith("With nothing to do");
    }
}
