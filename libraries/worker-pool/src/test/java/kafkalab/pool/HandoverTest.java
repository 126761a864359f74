package kafkalab.pool;

import static kafkalab.pool.SteppedPool.P0;
import static kafkalab.pool.SteppedPool.P1;
import static kafkalab.pool.SteppedPool.settings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import kafkalab.pool.internal.offsets.CommitMetadata;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.StaleMemberEpochException;
import org.apache.kafka.common.errors.UnknownMemberIdException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HandoverTest {
    private static final Duration LONG = Duration.ofMinutes(1);

    private final Gates gates = new Gates();

    @Test
    void aRevokeWaitsForTheRunningRecordAndStartsNoOther() {
        try (SteppedPool pool = new SteppedPool(settings().drainTimeout(LONG), gates)) {
            pool.add("a", 5, 6);
            pool.turnUntil("5 runs", () -> gates.started.contains(5L));
            Thread revoking = new Thread(() -> pool.consumer.rebalance(List.of()));
            revoking.start();
            SteppedPool.waitUntil("the revoke waits", () -> revoking.getState() == Thread.State.TIMED_WAITING);

            gates.open(5, 6);

            SteppedPool.waitUntil("the revoke ends", () -> !revoking.isAlive());
            assertThat(pool.committed().offset()).isEqualTo(6);
            assertThat(gates.started).containsExactly(5L);
        }
    }

    @ParameterizedTest(name = "the old run fails: {0}")
    @ValueSource(booleans = {false, true})
    void aLateResultChangesNothingAndTheReturningKeyWaitsForIt(boolean fails) {
        try (SteppedPool pool = new SteppedPool(settings().maxAttempts(1), gates)) {
            pool.add("a", 5, 6);
            pool.turnUntil("5 runs", () -> gates.started.contains(5L));
            CompletableFuture<Void> oldRun = gates.once(5);
            pool.consumer.rebalance(List.of());
            pool.consumer.rebalance(List.of(P0));
            pool.add("a", 5, 6);
            pool.add("b", 7);
            pool.turnUntil("7 runs", () -> gates.started.contains(7L));
            assertThat(gates.started).containsExactly(5L, 7L);

            assertThat(fails ? oldRun.completeExceptionally(new Exception("late")) : oldRun.complete(null))
                    .isTrue();
            pool.turnUntil("the new 5 runs", () -> gates.started.size() == 3);
            assertThat(pool.committed().offset()).isEqualTo(5);

            gates.open(5, 6, 7);
            pool.turnUntil("all is committed", () -> pool.committed().offset() == 8);
            assertThat(gates.started).containsExactly(5L, 7L, 5L, 6L);
        }
    }

    @Test
    void aLostPartitionIsNeitherWaitedForNorCommitted() {
        try (SteppedPool pool =
                new SteppedPool(settings().drainTimeout(LONG).commitInterval(Duration.ofDays(3)), gates)) {
            pool.add("a", 0, 1, 2);
            gates.open(0);
            pool.turnUntil("1 runs", () -> gates.started.contains(1L));

            pool.consumer.losePartitions(List.of(P0));
            gates.open(1, 2);
            pool.advance(Duration.ofDays(3));
            pool.turnUntilFinished(2);

            assertThat(pool.consumer.stored).isEmpty();
            assertThat(gates.started).containsExactly(0L, 1L);
        }
    }

    /** Under KIP-848 the consumer's own thread lists what is lost, and can do so before the poll thread adds P1. */
    @Test
    void aPartitionThatArrivedAsTheMemberWasFencedIsLostToo() {
        List<TopicPartition> heardAsLost = new ArrayList<>();
        ConsumerRebalanceListener listener = new ConsumerRebalanceListener() {
            @Override
            public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
                heardAsLost.addAll(partitions);
            }

            @Override
            public void onPartitionsAssigned(Collection<TopicPartition> partitions) {}
        };
        try (SteppedPool pool = new SteppedPool(settings().rebalanceListener(listener), gates)) {
            pool.consumer.rebalance(List.of(P0, P1));

            pool.consumer.losePartitions(List.of(P0));

            assertThat(pool.turn().partitions()).isEmpty();
            assertThat(heardAsLost).containsExactlyInAnyOrder(P0, P1);
        }
    }

    @Test
    void aMemberThatIsFencedWhileItLooksUpItsPositionPollsOn() {
        try (SteppedPool pool = new SteppedPool(settings(), record -> {})) {
            pool.consumer.setPollException(new UnknownMemberIdException("fenced"));
            pool.turn();
            pool.consumer.setPollException(new StaleMemberEpochException("fenced"));
            pool.turn();

            pool.add("a", 0);
            pool.turnUntilFinished(1);
            assertThat(pool.committed().offset()).isEqualTo(1);
        }
    }

    @Test
    void anInterruptedPollThreadStillWaitsForTheRunningRecordAndCommits() {
        try (SteppedPool pool = new SteppedPool(settings().drainTimeout(LONG), gates)) {
            pool.add("a", 5, 6);
            pool.turnUntil("5 runs", () -> gates.started.contains(5L));
            pool.consumer.schedulePollTask(() -> {
                throw new InterruptException("Sets the flag again, as the real consumer does");
            });
            Thread polling = new Thread(pool.handler::run);
            polling.start();
            SteppedPool.waitUntil(
                    "the drain or the end",
                    () -> polling.getState() == Thread.State.TIMED_WAITING || !polling.isAlive());

            gates.open(5);

            SteppedPool.waitUntil("the end", () -> !polling.isAlive());
            assertThat(pool.committed().offset()).isEqualTo(6);
            assertThatThrownBy(pool.handler::await).isInstanceOf(InterruptException.class);
        }
    }

    @Test
    void marksSurviveAnOwnerThatFetchesOnlyPartOfThem() {
        try (SteppedPool pool = new SteppedPool(settings(), gates)) {
            pool.add(null, 0, 1, 2, 3);
            gates.open(1, 3);
            pool.turnUntil("all have started", () -> gates.started.size() == 4);
            pool.turnUntilFinished(2);
            pool.consumer.rebalance(List.of());

            pool.consumer.rebalance(List.of(P0));
            gates.open(0, 2);
            pool.add(null, 0);
            pool.turnUntil("0 is committed", () -> pool.committed().offset() == 1);
            pool.consumer.rebalance(List.of());

            pool.consumer.rebalance(List.of(P0));
            pool.add(null, 1, 2, 3);
            pool.turnUntil("all is committed", () -> pool.committed().offset() == 4);
            assertThat(gates.started.subList(4, gates.started.size())).containsExactly(0L, 2L);
        }
    }

    @Test
    void recordsDeletedPastTheCommitAreNotWaitedFor() {
        try (SteppedPool pool = new SteppedPool(settings(), record -> {})) {
            pool.consumer.store(Map.of(P1, new OffsetAndMetadata(5, "pool1:5:-1:Cg")));
            pool.consumer.rebalance(List.of(P1));
            pool.add(P1, 1_000_000, "a", "value");

            pool.turnUntilFinished(1);

            assertThat(pool.consumer.stored.get(P1).offset()).isEqualTo(1_000_001);
            assertThat(CommitMetadata.decode(pool.consumer.stored.get(P1)).ranges())
                    .isEmpty();
        }
    }

    @Test
    void theListenerHearsOfARevokeAfterTheCommit() {
        List<Long> committedAtRevoke = new ArrayList<>();
        AtomicReference<SteppedPool> self = new AtomicReference<>();
        ConsumerRebalanceListener listener = new ConsumerRebalanceListener() {
            @Override
            public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
                committedAtRevoke.add(self.get().committed().offset());
            }

            @Override
            public void onPartitionsAssigned(Collection<TopicPartition> partitions) {}
        };
        try (SteppedPool pool = new SteppedPool(
                settings().commitInterval(Duration.ofDays(3)).rebalanceListener(listener), record -> {})) {
            self.set(pool);
            pool.add("a", 0);
            pool.turnUntilFinished(1);

            pool.consumer.rebalance(List.of());

            assertThat(committedAtRevoke).containsExactly(1L);
        }
    }

    @Test
    void closePollsOnUntilTheRunningRecordIsFinishedAndCommitted() throws InterruptedException {
        try (SteppedPool pool = new SteppedPool(settings().drainTimeout(LONG), gates)) {
            pool.add("a", 0, 1);
            pool.turnUntil("0 runs", () -> gates.started.contains(0L));
            pool.consumer.commitFailures.add(new RebalanceInProgressException());
            pool.consumer.commitFailures.add(new RebalanceInProgressException());
            pool.consumer.scheduleNopPollTask();
            pool.consumer.schedulePollTask(() -> gates.open(0, 1));

            pool.handler.close();
            pool.runToTheEnd();

            assertThat(gates.started).containsExactly(0L);
            assertThat(pool.committed().offset()).isEqualTo(1);
            assertThat(pool.consumer.closed()).isTrue();
        }
    }

    @Test
    void aHandlerThatSwallowsTheInterruptAtTheDeadlineIsNotCommitted() throws InterruptedException {
        List<Thread> running = new CopyOnWriteArrayList<>();
        RecordHandler<String, String> swallows = record -> {
            running.add(Thread.currentThread());
            assertThatThrownBy(new CountDownLatch(1)::await).isInstanceOf(InterruptedException.class);
        };
        try (SteppedPool pool = new SteppedPool(settings().drainTimeout(LONG), swallows)) {
            pool.add("a", 7);
            pool.turnUntil("7 runs", () -> !running.isEmpty());
            pool.consumer.schedulePollTask(() -> pool.advance(LONG));

            pool.handler.close();
            pool.runToTheEnd();

            SteppedPool.waitUntil("the worker has ended", () -> !running.get(0).isAlive());
            assertThat(pool.committed().offset()).isEqualTo(7);
        }
    }

    @Test
    @Timeout(30)
    void aHandlerMayCloseItsOwnPool() throws InterruptedException {
        AtomicReference<SteppedPool> self = new AtomicReference<>();
        try (SteppedPool pool = new SteppedPool(
                settings().drainTimeout(LONG), record -> self.get().handler.close())) {
            self.set(pool);
            pool.add("a", 0, 1);

            pool.handler.startPolling();
            pool.handler.await();

            assertThat(pool.committed().offset()).isEqualTo(1);
        }
    }
}
