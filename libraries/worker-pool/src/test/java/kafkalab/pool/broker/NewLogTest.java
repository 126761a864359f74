package kafkalab.pool.broker;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.LongStream;
import kafkalab.pool.RecordHandler;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.junit.EachGroupMode;
import kafkalab.support.junit.LabTest;
import kafkalab.support.network.CuttableNetwork;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;

/** The topic is deleted and created again under a running pool, and the new log is longer than the old one. */
@LabTest
class NewLogTest {
    private final List<Long> handledOfNewLog = new CopyOnWriteArrayList<>();
    private final CountDownLatch release = new CountDownLatch(1);

    @EachGroupMode
    void aPoolThatIsBehindReadsTheNewLogFromItsStart(GroupMode mode, Lab lab) {
        Rig rig = Rig.of(lab, mode, "behind", 1);
        rig.send(1, 200);
        Map<String, Object> config = rig.config("A");
        config.put("allow.auto.create.topics", false); // So that only the test creates the topic, whatever the default.
        try (var pool = rig.pool("A", config, new StringDeserializer()).start(holdsOldOffset(100))) {
            rig.awaitCommit("A", 100);
            replaceLog(rig);
            release.countDown();

            awaitEndOfNewLog(rig);
        }
    }

    @EachGroupMode
    void anIdlePoolReadsTheNewLogFromItsStart(GroupMode mode, Lab lab) {
        Rig rig = Rig.of(lab, mode, "idle", 1);
        rig.send(1, 200);
        try (CuttableNetwork network = CuttableNetwork.to(lab.cluster().address())) {
            Map<String, Object> config = rig.config("A");
            config.put("bootstrap.servers", network.bootstrapServers());
            try (var pool = rig.pool("A", config, new StringDeserializer()).start(holdsOldOffset(-1))) {
                rig.awaitCommit("A", 200);
                network.silence(); // So that the pool never sees the topic missing.
                replaceLog(rig);
                network.restore();

                awaitEndOfNewLog(rig);
            }
        }
    }

    @EachGroupMode
    void theMarksOfTheOldLogDoNotReachTheNextPool(GroupMode mode, Lab lab) {
        Rig rig = Rig.of(lab, mode, "marks", 1);
        rig.send(200, 200);
        try (var pool = rig.pool("A")
                .commitInterval(Duration.ofHours(1))
                .maxWindow(200) // It is full, so it fetches nothing that could tell it.
                .drainTimeout(Duration.ZERO)
                .start(record -> {
                    if (record.offset() == 0 || record.value().equals("new")) {
                        release.await();
                    }
                })) {
            Deadline.until("all but the first", () -> pool.snapshot().finished() == 199);
            replaceLog(rig);
        }

        try (var pool = rig.pool("B").start(holdsOldOffset(-1))) {
            awaitEndOfNewLog(rig);
        }
    }

    /** As when the network held it up, and the pool that sent it has ended. */
    @EachGroupMode
    void aCommitForTheOldLogThatArrivesAfterTheNewOneIsMadeSkipsNothing(GroupMode mode, Lab lab) {
        Rig rig = Rig.of(lab, mode, "late", 1);
        OffsetAndMetadata late = commitOfOldLog(rig);
        replaceLog(rig);
        rig.setCommit(late);

        try (var pool = rig.pool("B").start(holdsOldOffset(-1))) {
            awaitEndOfNewLog(rig);
        }
    }

    @Test
    void aCommitThatAMirrorBroughtFromAnotherClusterHolds(Lab lab) {
        Rig rig = Rig.of(lab, GroupMode.KIP_848, "mirror", 1);
        lab.send(Collections.nCopies(250, new ProducerRecord<>(rig.topic(), "key", "new")));
        rig.setCommit(new OffsetAndMetadata(248, "pool2:248:0::beef:" + Uuid.randomUuid()));

        try (var pool = rig.pool("B").start(holdsOldOffset(-1))) {
            rig.awaitAllCommitted();
        }
        assertThat(handledOfNewLog).containsExactly(248L, 249L);
    }

    private static OffsetAndMetadata commitOfOldLog(Rig rig) {
        rig.send(1, 200);
        try (var pool = rig.pool("A").start(record -> {})) {
            rig.awaitAllCommitted();
        }
        return rig.commit();
    }

    private RecordHandler<String, String> holdsOldOffset(long offset) {
        return record -> {
            if (record.value().equals("new")) {
                handledOfNewLog.add(record.offset());
            } else if (record.offset() == offset) {
                Deadline.await("the release", release);
            }
        };
    }

    private static void replaceLog(Rig rig) {
        rig.deleteAndCreateTopic();
        rig.lab().send(Collections.nCopies(250, new ProducerRecord<>(rig.topic(), "key", "new")));
    }

    /** The new log has one key, so its records must come in order. A rebalance in between may repeat some. */
    private void awaitEndOfNewLog(Rig rig) {
        rig.awaitAllCommitted();
        assertThat(handledOfNewLog.stream().distinct())
                .isEqualTo(LongStream.range(0, 250).boxed().toList());
    }
}
