package kafkalab.pool.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import kafkalab.pool.PoolSnapshot;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.junit.EachGroupMode;
import kafkalab.support.junit.LabTest;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

/** The pool on its default limits, with logs that would fill its heap. */
@LabTest
class MemoryTest {
    /** Rebalancing plays no part here, but the two protocols have a consumer each. They read the same log. */
    private static final List<GroupMode> PROTOCOLS = List.of(GroupMode.CLASSIC_EAGER, GroupMode.KIP_848);

    @Test
    void aBacklogOfLargeRecordsFitsASmallHeap(Lab lab) {
        Rig rig = Rig.of(lab, GroupMode.KIP_848, "large", 6);
        send(rig, IntStream.range(0, 1200).mapToObj(n -> record(rig, n % 6, null, 100_000)));

        for (GroupMode mode : PROTOCOLS) {
            assertThat(SmallHeapPool.run(rig, mode, 64, 6, 1200)).as("%s", mode).isBetween(1L << 20, 24L << 20);
        }
    }

    /**
     * Each of the fourteen stuck partitions fills up at another time, so each is paused with a part of another response.
     * Its first records are large and finish, and then come 2,000 tiny ones that cannot.
     */
    @Test
    void pausedPartitionsDoNotEachKeepAWholeResponseInMemory(Lab lab) {
        Rig rig = Rig.of(lab, GroupMode.KIP_848, "pinned", 40);
        List<ProducerRecord<String, byte[]>> records = new ArrayList<>();
        for (int partition = 0; partition < 40; partition++) {
            boolean isStuck = partition < 14;
            records.addAll(Collections.nCopies(isStuck ? 3 * partition : 42, record(rig, partition, null, 100_000)));
            records.addAll(Collections.nCopies(isStuck ? 2000 : 0, record(rig, partition, "hung", 1)));
        }
        send(rig, records.stream());

        for (GroupMode mode : PROTOCOLS) {
            assertThatCode(() -> SmallHeapPool.run(rig, mode, 96, 0, records.size() - 14 * 2000))
                    .as("%s", mode)
                    .doesNotThrowAnyException();
        }
    }

    @Test
    void recordsThatUnpackToFarMoreThanTheHeapAreTakenAFewAtATime(Lab lab) {
        Rig rig = Rig.of(lab, GroupMode.KIP_848, "packed", 1);
        String value = "x".repeat(900_000);
        rig.sendCompressed(IntStream.range(0, 120).mapToObj(n -> {
            var record = new ProducerRecord<>(rig.topic(), "key" + n, value);
            record.headers().add("trace", new byte[8]);
            return record;
        }));

        for (GroupMode mode : PROTOCOLS) {
            assertThat(SmallHeapPool.run(rig, mode, 64, 1, 120)).as("%s", mode).isBetween(1L << 20, 16L << 20);
        }
    }

    @EachGroupMode
    void compressedRecordsBehindAHungKeyStopNoOtherPartition(GroupMode mode, Lab lab) {
        Rig rig = Rig.of(lab, mode, "hidden", 4);
        String value = "x".repeat(40_000);
        rig.sendCompressed(IntStream.range(0, 600).mapToObj(n -> new ProducerRecord<>(rig.topic(), 0, "hung", value)));
        CountDownLatch release = new CountDownLatch(1);
        List<Long> ofHungKey = new CopyOnWriteArrayList<>();
        try (var pool = rig.pool("A").drainTimeout(Duration.ZERO).start(record -> {
            if (record.partition() == 0) {
                release.await();
                ofHungKey.add(record.offset());
                assertThat(record.value()).hasSize(40_000);
            }
        })) {
            Deadline.until(
                    "the first to pause",
                    () -> pool.snapshot().partitions().values().stream().anyMatch(PoolSnapshot.Partition::paused));
            send(rig, IntStream.range(0, 300).mapToObj(n -> record(rig, 1 + n % 3, null, 10)));
            Deadline.until("the other three", () -> pool.snapshot().finished() == 300);

            release.countDown();
            rig.awaitAllCommitted();
        }
        assertThat(ofHungKey).isEqualTo(LongStream.range(0, 600).boxed().toList());
    }

    /** The other partition brings more than the consumer may keep, so the hung one is parked and put back. */
    @EachGroupMode
    void aPartitionWhoseFetchedRecordsWereDroppedGoesOnWhereItWas(GroupMode mode, Lab lab) {
        Rig rig = Rig.of(lab, mode, "parked", 2);
        send(rig, IntStream.range(0, 500).mapToObj(n -> record(rig, 0, "hung", 1)));
        CountDownLatch release = new CountDownLatch(1);
        List<Long> ofHungKey = new CopyOnWriteArrayList<>();
        try (var pool = rig.pool("A").maxWindow(50).maxBufferedBytes(1 << 20).start(record -> {
            if (record.partition() == 0) {
                Deadline.await("the release", release);
                ofHungKey.add(record.offset());
            }
        })) {
            for (int round = 1; round <= 3; round++) {
                int finished = 60 * round;
                send(
                        rig,
                        IntStream.range(0, 70)
                                .mapToObj(n -> n < 60 ? record(rig, 1, null, 100_000) : record(rig, 0, "hung", 1)));
                Deadline.until("the other partition", () -> pool.snapshot().finished() == finished);
            }
            release.countDown();
            rig.awaitAllCommitted();
        }
        assertThat(ofHungKey).isEqualTo(LongStream.range(0, 530).boxed().toList());
    }

    private static ProducerRecord<String, byte[]> record(Rig rig, int partition, String key, int bytes) {
        return new ProducerRecord<>(rig.topic(), partition, key, new byte[bytes]);
    }

    private static void send(Rig rig, Stream<ProducerRecord<String, byte[]>> records) {
        rig.lab().send(new StringSerializer(), new ByteArraySerializer(), records.toList());
    }
}
