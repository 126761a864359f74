package kafkalab.threads.experiments.scaling;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Meter;
import kafkalab.support.junit.Claim;
import kafkalab.support.junit.LabTest;
import kafkalab.support.junit.Narrated;
import org.junit.jupiter.api.Test;

/** These experiments measure speed. The tests check only what does not depend on the machine. */
@LabTest
class ScalingTest {
    @Test
    @Claim({"equal-count-best", "benefit-scalability"})
    void theBusiestThreadsLoadFallsInStepsUntilThereIsAThreadForEachPartition(Lab lab) {
        var seen = Narrated.run(new Throughput(GroupMode.CLASSIC_EAGER), lab);

        assertThat(seen.sizes()).extracting(Throughput.Size::threads).containsExactly(1, 2, 3, 4, 6, 9);
        assertThat(seen.sizes()).extracting(size -> size.speed().busyThreads()).containsExactly(1, 2, 3, 4, 6, 6);
        // A backlog is gone when the busiest thread is done, so these counts bound the speed on any machine.
        assertThat(seen.sizes())
                .extracting(Throughput.Size::partitionsOfTheBusiest)
                .containsExactly(6, 3, 2, 2, 1, 1);
        assertThat(Narrated.answer(seen)).startsWith("3 threads are");
    }

    @Test
    @Claim({"per-thread-sockets", "per-thread-broker-load"})
    void everyConsumerHoldsConnectionsOfItsOwnEvenWithNoPartition(Lab lab) {
        lab.requireLabBroker("counts the connections to one broker");
        var seen = Narrated.run(new BrokerLoad(), lab);

        assertThat(seen.loads())
                .extracting(BrokerLoad.Load::ofOwners)
                .containsExactly(List.of(3), List.of(3, 3, 3, 3), List.of(3, 3, 3, 3));
        // An idle member keeps a third if it fetched for a moment while the group was forming.
        assertThat(seen.loads().get(2).ofTheIdle()).hasSize(4).isSubsetOf(2, 3);
        assertThat(Narrated.answer(seen)).startsWith("8 consumers hold").contains("against 3 for one");
    }

    @Test
    void theRaceIsFairAndItsAnswerFollowsTheTimes(Lab lab) {
        var seen = Narrated.run(new WriteSpeed(), lab);

        assertThat(seen.toTen().records()).isEqualTo(seen.toOne().records());
        assertThat(seen.stored()).hasSize(10).doesNotContain(0L);
        assertThat(seen.stored().stream().mapToLong(Long::longValue).sum()).isEqualTo(150_000);
        var wideIsSlower =
                new WriteSpeed.Result(new Meter.Speed(10, 100, 1, 1), new Meter.Speed(10, 200, 1, 1), List.of());
        assertThat(Narrated.answer(wideIsSlower)).startsWith("0.5 times as fast");
    }
}
