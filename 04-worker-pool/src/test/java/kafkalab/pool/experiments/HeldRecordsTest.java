package kafkalab.pool.experiments;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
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
import org.junit.jupiter.api.Timeout;

/** The pool on a real broker, with a record that will not finish. */
@LabTest
class HeldRecordsTest {
    private final CountDownLatch release = new CountDownLatch(1);

    @EachGroupMode
    void aKeyBehindFiveHundredHeldRecordsAndANullKeyRunAtOnce(GroupMode mode, Lab lab) {
        Trial trial = Trial.of(lab, mode, "behind", 1);
        lab.send(records(trial, 502, n -> n < 500 ? "A" : n == 500 ? "B" : null), trial.history());
        SlowRecord first = new SlowRecord(0);
        try (var pool = trial.pool("A").workers(2).start(trial.recorded("A", first::hold))) {
            trial.awaitFinished(2);
            assertThat(trial.offsets("A", Event.Kind.FINISHED)).containsExactlyInAnyOrder(500L, 501L);

            first.release();
            trial.awaitAllCommitted();
        }
        assertThat(trial.history().check()).isEqualTo(new Verdict(List.of(), 502, 0));
    }

    /** A random half of the records share the key of offset 0, and so stay unfinished with it. */
    @EachGroupMode
    void aFullWindowOfScatteredMarksFitsTheBrokerAndNoneIsRepeated(GroupMode mode, Lab lab) {
        int records = 50_000;
        Random random = new Random(4);
        Trial trial = Trial.of(lab, mode, "scattered", 1);
        lab.send(records(trial, records, n -> n == 0 || random.nextBoolean() ? "held" : "key-" + n));
        AtomicIntegerArray runs = new AtomicIntegerArray(records);
        try (var a = trial.pool("A")
                .workers(2)
                .drainTimeout(Duration.ofSeconds(1))
                .start(record -> {
                    if (record.offset() == 0) {
                        release.await(); // Until the close interrupts it.
                    }
                    runs.incrementAndGet((int) record.offset());
                })) {
            Deadline.until("the window to fill", () -> isPausedWithOneRunning(a.snapshot()));
            assertThat(a.snapshot().partitions().get(trial.firstPartition()).oldest())
                    .hasValueSatisfying(oldest -> assertThat(oldest.offset()).isZero());
        }
        assertThat(IntStream.range(15_500, records).filter(n -> runs.get(n) > 0))
                .as("records that ran beyond the window and one poll")
                .isEmpty();
        assertThat(trial.commit().offset()).isZero();
        assertThat(trial.commit().metadata()).hasSizeBetween(2000, 4096);

        try (var b = trial.pool("B").workers(2).start(record -> runs.incrementAndGet((int) record.offset()))) {
            trial.awaitAllCommitted();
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
        Trial trial = Trial.of(lab, mode, "returning", 2);
        lab.send(
                IntStream.range(0, 14)
                        .mapToObj(n -> new ProducerRecord<>(trial.topic(), n % 2, "key", "order-" + n))
                        .toList(),
                trial.history());
        CountDownLatch bothRunning = new CountDownLatch(2);
        try (var a = trial.pool("A").drainTimeout(Duration.ZERO).start(trial.recorded("A", record -> {
            if (record.offset() == 5) {
                bothRunning.countDown();
                Deadline.await("the release", release);
            }
        }))) {
            Deadline.await("offset 5 of both partitions to start", bothRunning);
            try (var b = trial.pool("B").drainTimeout(Duration.ZERO).start(record -> release.await())) {
                trial.awaitMembers(2);
                Deadline.until("A to keep one", () -> a.snapshot().partitions().size() == 1);
            }
            Deadline.until("A to fetch 5 and 6 again", () -> a.snapshot().unfinished() == 4);
            assertThat(trial.offsets("A", Event.Kind.STARTED))
                    .filteredOn(offset -> offset >= 5)
                    .containsExactly(5L, 5L);

            release.countDown();
            trial.awaitAllCommitted();
        }
        assertThat(trial.history().check().problems()).isEmpty();
        assertThat(trial.offsets("A", Event.Kind.STARTED))
                .filteredOn(offset -> offset == 6)
                .hasSize(2);
    }

    @EachGroupMode
    @Timeout(90)
    void aDeadLetterThatTheBrokerRefusesLeavesItsRecordUncommitted(GroupMode mode, Lab lab) {
        Trial trial = Trial.of(lab, mode, "refused", 1);
        trial.send(1, 10);
        String tooSmall = lab.topics().create(lab.topics().name("dead"), 1, Map.of("max.message.bytes", "100"));
        try (var pool = trial.pool("A").maxAttempts(1).deadLetterTopic(tooSmall).start(record -> {
            if (record.offset() == 5) {
                throw new IllegalStateException("No such address");
            }
        })) {
            assertThatThrownBy(pool::await)
                    .isInstanceOf(RecordFailedException.class)
                    .hasRootCauseInstanceOf(RecordTooLargeException.class);
        }
        assertThat(trial.commit().offset()).isEqualTo(5);
    }

    private static List<ProducerRecord<String, String>> records(Trial trial, int count, IntFunction<String> key) {
        return IntStream.range(0, count)
                .mapToObj(n -> new ProducerRecord<>(trial.topic(), key.apply(n), "order-" + n))
                .toList();
    }
}
