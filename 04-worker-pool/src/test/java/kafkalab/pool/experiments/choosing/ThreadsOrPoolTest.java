package kafkalab.pool.experiments.choosing;

import static kafkalab.pool.experiments.choosing.ThreadsOrPool.PARTITIONS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.junit.LabTest;
import kafkalab.support.junit.Narrated;
import kafkalab.support.process.ChildJvm;
import kafkalab.support.process.ChildTask;
import org.junit.jupiter.api.Test;

@LabTest
class ThreadsOrPoolTest {
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    @Test
    void givenAsManyThreadsTheGroupUsesOneForEachPartitionAndThePoolUsesMore(Lab lab) throws Exception {
        ThreadsOrPool.Result race = Narrated.run(new ThreadsOrPool(GroupMode.CLASSIC_EAGER, 1000, 1), lab);

        assertThat(ThreadsOrPool.THREADS).isGreaterThan(PARTITIONS);
        assertThat(race.threads().busyThreads()).isEqualTo(PARTITIONS);
        assertThat(race.pool().mostAtOnce()).isGreaterThan(PARTITIONS);
    }

    @Test
    void aSlowRaceIsWaitedForAndOneThatStandsStillIsNot() {
        try (ChildJvm child = ChildJvm.of(new SlowRace()).start()) {
            child.awaitLine(EmptyHandlerRace.PROGRESS);

            assertThat(EmptyHandlerRace.nextResult(child, PATIENCE)).isEqualTo(7);
            assertThatThrownBy(() -> EmptyHandlerRace.nextResult(child, Duration.ofMillis(100)))
                    .isInstanceOf(Deadline.Missed.class);
        }
    }

    /** Works for longer than the patience, gives one result, and hangs. */
    private record SlowRace() implements ChildTask {
        @Override
        public void run(BlockingQueue<String> fromParent) throws InterruptedException {
            for (int record = 0; record < 30; record++) {
                System.out.println(EmptyHandlerRace.PROGRESS + record);
                Deadline.pause(PATIENCE.dividedBy(20));
            }
            System.out.println(EmptyHandlerRace.RESULT + 7);
            fromParent.take();
        }
    }
}
