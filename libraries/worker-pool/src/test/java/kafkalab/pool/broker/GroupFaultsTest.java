package kafkalab.pool.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;
import kafkalab.pool.ConsumerThreadHandler;
import kafkalab.pool.PoolSnapshot;
import kafkalab.pool.RecordFailedException;
import kafkalab.pool.RecordHandler;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.SampleData;
import kafkalab.support.history.Event;
import kafkalab.support.history.Verdict;
import kafkalab.support.junit.EachGroupMode;
import kafkalab.support.junit.LabTest;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.Deserializer;
import org.junit.jupiter.api.Timeout;

/** The pool on a real broker, while its group changes around it. */
@LabTest
class GroupFaultsTest {
    private final CountDownLatch release = new CountDownLatch(1);

    @EachGroupMode
    void pausedPartitionsThatLeaveAndComeBackKeepTheBoundAndResume(GroupMode mode, Lab lab) {
        Rig rig = Rig.of(lab, mode, "paused", 2);
        lab.send(SampleData.keyed(rig.topic(), 6, 400), rig.history());
        try (var a = held(rig, "A")) {
            // The checker takes a record that starts after the rebalance for the work of the next ownership.
            Deadline.until(
                    "A's one worker to start",
                    () -> !rig.offsets("A", Event.Kind.STARTED).isEmpty());
            awaitBothPaused(a);
            try (var b = held(rig, "B")) {
                rig.awaitMembers(2);
                Deadline.until("B to fill", () -> b.snapshot().unfinished() > 0);
                Deadline.until("A to keep one", () -> a.snapshot().partitions().size() == 1);
            }
            assertThat(awaitBothPaused(a).unfinished()).isLessThan(20 + 20);

            release.countDown();
            rig.awaitAllCommitted();
        }
        assertThat(rig.history().check().problems()).isEmpty();
    }

    private ConsumerThreadHandler<String, String> held(Rig rig, String member) {
        return rig.pool(member)
                .workers(1)
                .maxBufferedRecords(20)
                .drainTimeout(Duration.ZERO)
                .start(rig.recorded(member, record -> Deadline.await("the release", release)));
    }

    private static PoolSnapshot awaitBothPaused(ConsumerThreadHandler<?, ?> pool) {
        Deadline.until(
                "two paused partitions",
                () -> pool.snapshot().partitions().values().stream()
                                .filter(PoolSnapshot.Partition::paused)
                                .count()
                        == 2);
        return pool.snapshot();
    }

    /** Each of the five keys has a record running at the eviction, and it ends only after the pool has rejoined. */
    @EachGroupMode
    void anEvictedPoolRejoinsAndLosesNothing(GroupMode mode, Lab lab) {
        Rig rig = Rig.of(lab, mode, "evicted", 1);
        rig.send(5, 25);
        Map<String, Object> config = rig.config("A");
        config.putAll(Map.of("max.poll.interval.ms", 1000, "max.poll.records", 10));
        CountDownLatch allHeld = new CountDownLatch(5);
        RecordHandler<String, String> holdsFromTwenty = rig.recorded("A", record -> {
            if (record.offset() >= 20) {
                allHeld.countDown();
                Deadline.await("the release", release);
            }
        });
        CountDownLatch blocked = new CountDownLatch(1);
        CountDownLatch evicted = new CountDownLatch(1);
        Deserializer<String> blocksThePollThread = (topic, bytes) -> {
            String value = new String(bytes, UTF_8);
            if (value.equals("blocks")) {
                blocked.countDown();
                Deadline.await("the eviction", evicted);
            }
            return value;
        };

        try (var pool = rig.pool("A", config, blocksThePollThread).start(holdsFromTwenty)) {
            Deadline.await("offsets 20 to 24 to start", allHeld);
            lab.send(List.of(new ProducerRecord<>(rig.topic(), "last", "blocks")), rig.history());
            Deadline.await("the poll thread to block", blocked);
            rig.awaitEmptyGroup();
            evicted.countDown();
            rig.awaitMembers(1);
            release.countDown();
            rig.awaitAllCommitted();
        }

        assertThat(rig.history().events(Event.Kind.EVICTED)).isNotEmpty();
        assertThat(rig.history().check().problems()).isEmpty();
        assertThat(rig.history().check().replays()).isGreaterThanOrEqualTo(5);
    }

    @EachGroupMode
    void closeDrainsWhileAMemberJoinsAndLeavesNoThread(GroupMode mode, Lab lab) throws InterruptedException {
        Rig rig = Rig.of(lab, mode, "closing", 1);
        SlowRecord slow = new SlowRecord(5);
        List<Thread> threads = new CopyOnWriteArrayList<>();
        try (LiveProducer producer = new LiveProducer(rig);
                var a = rig.pool("A")
                        .threadFactory(notingIn(threads))
                        .drainTimeout(Deadline.DEFAULT)
                        .start(rig.recorded("A", slow::hold))) {
            slow.awaitStart();
            rig.awaitFinished(20);
            CompletableFuture<Void> closed = CompletableFuture.runAsync(a::close, task -> new Thread(task).start());
            Deadline.until(
                    "A to start closing",
                    () -> threads.stream().filter(Thread::isAlive).count() == 1);
            try (var b = rig.pool("B").start(rig.recorded("B", record -> {}))) {
                Deadline.until(
                        "B to join",
                        () -> lab.groups().describe(rig.group()).members().size() == 2);
                assertThat(closed).isNotDone();

                slow.release();
                Deadline.get("A to close", closed);
                a.await();
                producer.close();
                rig.awaitAllCommitted();
            }
        }
        assertThat(rig.history().check())
                .isEqualTo(new Verdict(
                        List.of(), rig.history().events(Event.Kind.PRODUCED).size(), 0));
        assertThat(threads).noneMatch(Thread::isAlive);
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().contains(rig.group()));
    }

    private static ThreadFactory notingIn(List<Thread> threads) {
        return worker -> {
            Thread thread = new Thread(worker);
            threads.add(thread);
            return thread;
        };
    }

    @EachGroupMode
    @Timeout(90)
    void aRecordThatKeepsFailingStopsThePoolAndWaitsForTheNextOwner(GroupMode mode, Lab lab) {
        Rig rig = Rig.of(lab, mode, "poison", 1);
        rig.send(10, 40);
        try (var a = rig.pool("A").maxAttempts(2).start(rig.recorded("A", record -> {
            if (record.offset() == 5) {
                throw new IllegalStateException("No such address");
            }
        }))) {
            assertThatThrownBy(a::await).isInstanceOf(RecordFailedException.class);
        }
        assertThat(rig.commit().offset()).isLessThanOrEqualTo(5);

        try (var b = rig.pool("B").start(rig.recorded("B", record -> {}))) {
            rig.awaitAllCommitted();
        }
        assertThat(rig.history().check()).isEqualTo(new Verdict(List.of(), 40, 0));
    }
}
