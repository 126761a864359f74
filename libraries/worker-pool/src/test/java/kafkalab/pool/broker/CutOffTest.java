package kafkalab.pool.broker;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import kafkalab.pool.ConsumerThreadHandler;
import kafkalab.pool.PoolState.Status;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.junit.EachGroupMode;
import kafkalab.support.junit.LabTest;
import kafkalab.support.network.CuttableNetwork;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A member that the group cannot hear, and one that has crashed and come back. */
@LabTest
class CutOffTest {
    private static final String SESSION_MS = "3000";

    @EachGroupMode
    void aMemberInASilentNetworkStartsNothingOnceTheNextOwnerHasBegun(GroupMode mode, Lab lab) {
        Rig rig = Rig.of(lab, mode, "silent", 1);
        rig.send(2, 200);
        CountDownLatch nextOwnerIsDone = new CountDownLatch(1);
        List<Long> startedByA = new CopyOnWriteArrayList<>();
        try (CuttableNetwork network = CuttableNetwork.to(lab.cluster().address());
                var a = rig.pool("A", through(network, rig), new StringDeserializer())
                        .start(record -> {
                            startedByA.add(record.offset());
                            Deadline.await("the next owner", nextOwnerIsDone);
                        })) {
            Deadline.until("A to have it all", () -> a.snapshot().unfinished() == 200 && startedByA.size() == 2);
            awaitHeartbeats(a);
            network.silence();
            try (var b = rig.pool("B").start(record -> {})) {
                rig.awaitAllCommitted();
                nextOwnerIsDone.countDown();
                Deadline.until("A's workers to rest", () -> a.snapshot().running() == 0);
                assertThat(startedByA).containsExactlyInAnyOrder(0L, 1L);
                assertThat(a.state().status()).isEqualTo(Status.CUT_OFF);

                network.restore();
                Deadline.until(
                        "A to rejoin",
                        () -> a.snapshot().unfinished() == 0 && a.state().status() == Status.RUNNING);
                assertThat(startedByA).hasSize(2);
            }
        }
    }

    @Test
    @Timeout(90)
    void aStaticMemberThatHasCrashedWaitsForItsOldSessionToEnd(Lab lab) {
        Rig rig = Rig.of(lab, GroupMode.KIP_848, "static", 1);
        Map<String, Object> config = rig.config("A");
        config.put("group.instance.id", "pod-0");
        try (CuttableNetwork network = CuttableNetwork.to(lab.cluster().address())) {
            Map<String, Object> old = through(network, rig);
            old.put("group.instance.id", "pod-0");
            try (var crashed = rig.pool("old", old, new StringDeserializer()).start(record -> {})) {
                rig.awaitMembers(1);
                try (var pool = rig.pool("A", config, new StringDeserializer()).start(record -> {})) {
                    Deadline.until("the refusal", () -> pool.state().reason().contains("group.instance.id"));
                    assertThat(pool.state().status()).isEqualTo(Status.CONNECTING);

                    network.silence();
                    rig.send(1, 10);
                    rig.awaitAllCommitted();
                    assertThat(pool.termination()).isNotDone();
                }
                network.restore();
            }
        }
    }

    private static Map<String, Object> through(CuttableNetwork network, Rig rig) {
        Map<String, Object> config = rig.config("A");
        config.put("bootstrap.servers", network.bootstrapServers());
        if (rig.mode().isClassic()) {
            config.put("session.timeout.ms", SESSION_MS);
        } else {
            rig.lab().groups().configure(rig.group(), Map.of("consumer.session.timeout.ms", SESSION_MS));
        }
        return config;
    }

    /** A KIP-848 member assumes Kafka's usual pace until it has seen a few heartbeats. The age tells the time. */
    private static void awaitHeartbeats(ConsumerThreadHandler<?, ?> pool) {
        Deadline.until(
                "ten heartbeats",
                () -> pool.snapshot().partitions().values().stream()
                        .flatMap(partition -> partition.oldest().stream())
                        .anyMatch(oldest -> oldest.age().toMillis() > 1000));
    }
}
