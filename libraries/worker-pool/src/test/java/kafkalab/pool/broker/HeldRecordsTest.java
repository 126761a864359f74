package kafkalab.pool.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import kafkalab.pool.PoolSnapshot;
import kafkalab.pool.RecordFailedException;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.history.Event;
import kafkalab.support.history.Verdict;
import kafkalab.support.junit.EachGroupMode;
import kafkalab.support.junit.LabTest;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The pool on a real broker, with a record that will not finish. */
@LabTest
class HeldRecordsTest {
    private final CountDownLatch release = new CountDownLatch(1);

    @EachGroupMode
    void aKeyBehindFiveHundredHeldRecordsAndANullKeyRunAtOnce(GroupMode mode, Lab lab) {
        Rig rig = Rig.of(lab, mode, "behind", 1);
        lab.send(records(rig, 502, n -> n < 500 ? "A" : n == 500 ? "B" : null), rig.history());
        SlowRecord first = new SlowRecord(0);
        try (var pool = rig.pool("A").workers(2).start(rig.recorded("A", first::hold))) {
            rig.awaitFinished(2);
            assertThat(rig.offsets("A", Event.Kind.FINISHED)).containsExactlyInAnyOrder(500L, 501L);

            first.release();
            rig.awaitAllCommitted();
        }
        assertThat(rig.history().check()).isEqualTo(new Verdict(List.of(), 502, 0));
    }

    /** A random half of the records share the key of offset 0, and so stay unfinished with it. */
    @EachGroupMode
    void aFullWindowOfScatteredMarksFitsTheBrokerAndNoneIsRepeated(GroupMode mode, Lab lab) {
        int records = 50_000;
        Random random = new Random(4);
        Rig rig = Rig.of(lab, mode, "scattered", 1);
        lab.send(records(rig, records, n -> n == 0 || random.nextBoolean() ? "held" : "key-" + n));
        AtomicIntegerArray runs = new AtomicIntegerArray(records);
        try (var a = rig.pool("A")
                .workers(2)
                .drainTimeout(Duration.ofSeconds(1))
                .start(record -> {
                    if (record.offset() == 0) {
                        release.await(); // Until the close interrupts it.
                    }
                    runs.incrementAndGet((int) record.offset());
                })) {
            Deadline.until("the window to fill", () -> isPausedWithOneRunning(a.snapshot()));
            assertThat(a.snapshot().partitions().get(rig.firstPartition()).oldest())
                    .hasValueSatisfying(oldest -> assertThat(oldest.offset()).isZero());
        }
        assertThat(IntStream.range(16_000, records).filter(n -> runs.get(n) > 0))
                .as("records that ran beyond the window and one poll")
                .isEmpty();
        assertThat(rig.commit().offset()).isZero();
        assertThat(rig.commit().metadata()).hasSizeBetween(2000, 4096);

        try (var b = rig.pool("B").workers(2).start(record -> runs.incrementAndGet((int) record.offset()))) {
            rig.awaitAllCommitted();
        }
        assertThat(IntStream.range(0, records).filter(n -> runs.get(n) != 1)).isEmpty();
    }

    private static boolean isPausedWithOneRunning(PoolSnapshot snapshot) {
        return snapshot.running() == 1
                && snapshot.finished() > 7000
                && snapshot.partitions().values().stream().anyMatch(PoolSnapshot.Partition::paused);
    }

    /** Both partitions have 5 running and 6 queued on one key, so it does not matter which of them B is given. */
    @EachGroupMode
    void aPartitionThatComesBackWaitsForTheRecordThatIsStillRunning(GroupMode mode, Lab lab) {
        Rig rig = Rig.of(lab, mode, "returning", 2);
        lab.send(
                IntStream.range(0, 14)
                        .mapToObj(n -> new ProducerRecord<>(rig.topic(), n % 2, "key", "order-" + n))
                        .toList(),
                rig.history());
        CountDownLatch bothRunning = new CountDownLatch(2);
        try (var a = rig.pool("A").drainTimeout(Duration.ZERO).start(rig.recorded("A", record -> {
            if (record.offset() == 5) {
                bothRunning.countDown();
                Deadline.await("the release", release);
            }
        }))) {
            Deadline.await("offset 5 of both partitions to start", bothRunning);
            try (var b = rig.pool("B").drainTimeout(Duration.ZERO).start(record -> release.await())) {
                rig.awaitMembers(2);
                Deadline.until("A to keep one", () -> a.snapshot().partitions().size() == 1);
            }
            Deadline.until("A to fetch 5 and 6 again", () -> a.snapshot().unfinished() == 4);
            assertThat(rig.offsets("A", Event.Kind.STARTED))
                    .filteredOn(offset -> offset >= 5)
                    .containsExactly(5L, 5L);

            release.countDown();
            rig.awaitAllCommitted();
        }
        assertThat(rig.history().check().problems()).isEmpty();
        assertThat(rig.offsets("A", Event.Kind.STARTED))
                .filteredOn(offset -> offset == 6)
                .hasSize(2);
    }

    @Test
    void aHungRecordWithNoKeyHoldsOneWorkerHoweverOftenItsPartitionComesBack(Lab lab) {
        Rig rig = Rig.of(lab, GroupMode.CLASSIC_EAGER, "keyless", 1);
        lab.send(records(rig, 1, n -> null));
        AtomicInteger hung = new AtomicInteger();
        try (var a = rig.pool("A").drainTimeout(Duration.ZERO).start(record -> {
            if (record.offset() == 0) {
                hung.incrementAndGet();
                release.await();
            }
        })) {
            for (int round = 1; round <= 3; round++) {
                try (var b = rig.pool("B").topics(lab.topic("other", 1)).start(record -> {})) {
                    Deadline.until("B to join", () -> b.snapshot().partitions().size() == 1);
                    long finished = a.snapshot().finished();
                    lab.send(records(rig, 1, n -> null));
                    Deadline.until("A to go on", () -> a.snapshot().finished() > finished);
                }
            }
            assertThat(hung).hasValue(1);
        }
    }

    @EachGroupMode
    @Timeout(90)
    void aDeadLetterThatTheBrokerRefusesLeavesItsRecordUncommitted(GroupMode mode, Lab lab) {
        Rig rig = Rig.of(lab, mode, "refused", 1);
        rig.send(1, 10);
        String tooSmall = lab.topics().create(lab.topics().name("dead"), 1, Map.of("max.message.bytes", "100"));
        try (var pool = rig.pool("A").maxAttempts(1).deadLetterTopic(tooSmall).start(record -> {
            if (record.offset() == 5) {
                throw new IllegalStateException("No such address");
            }
        })) {
            assertThatThrownBy(pool::await)
                    .isInstanceOf(RecordFailedException.class)
                    .hasMessageContaining("max.message.bytes of the topic " + tooSmall)
                    .hasRootCauseInstanceOf(RecordTooLargeException.class);
        }
        assertThat(rig.commit().offset()).isEqualTo(5);
    }

    private static List<ProducerRecord<String, String>> records(Rig rig, int count, IntFunction<String> key) {
        return IntStream.range(0, count)
                .mapToObj(n -> new ProducerRecord<>(rig.topic(), key.apply(n), "order-" + n))
                .toList();
    }
}
