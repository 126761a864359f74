package kafkalab.threads;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import kafkalab.support.ConsumerSettings;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.SampleData;
import kafkalab.support.junit.EachGroupMode;
import kafkalab.support.junit.LabTest;
import kafkalab.support.network.CuttableNetwork;
import org.apache.kafka.clients.consumer.ConsumerConfig;

@LabTest
class CutOffTest {
    @EachGroupMode
    void aMemberWhoseNetworkGoesSilentStartsNoMoreOfItsBatchOnceAnotherHasThePartition(GroupMode mode, Lab lab) {
        lab.requireLabBroker("puts a relay in front of the broker");
        String topic = lab.topic("orders", 1);
        String id = lab.group("cut-off");
        lab.send(SampleData.roundRobin(topic, 1, 10));
        ConsumerSettings settings = lab.consumerSettings().mode(mode).group(id);
        if (mode.isClassic()) {
            settings = settings.with(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, 2_000);
        } else {
            lab.groups().configure(id, Map.of("consumer.session.timeout.ms", "2000"));
        }
        List<Long> startedByA = new CopyOnWriteArrayList<>();
        CountDownLatch carryOn = new CountDownLatch(1);
        RecordHandler<String, String> slowAtThree = record -> {
            startedByA.add(record.offset());
            if (record.offset() == 3) {
                Deadline.await("B to take over", carryOn);
            }
        };

        try (var network = CuttableNetwork.to(lab.cluster().address())) {
            var cutOff = settings.with(ConsumerConfig.BOOTSTRAP_SERVERS_CONFIG, network.bootstrapServers());
            try (var a = ConsumerGroup.start(1, cutOff.toMap(), List.of(topic), slowAtThree)) {
                Deadline.until("A to reach offset 3", () -> startedByA.contains(3L));
                network.silence();
                try (var b = ConsumerGroup.start(1, settings.toMap(), List.of(topic), record -> {})) {
                    Deadline.until(
                            "B to finish", () -> lab.groups().committed(id).containsValue(10L));
                    carryOn.countDown();
                    Deadline.until("A to notice", () -> a.problem().isPresent() || startedByA.size() > 4);
                    network.restore();
                    lab.groups().awaitSettled(id, 2, 1);
                }
            }
        }

        assertThat(startedByA).containsExactly(0L, 1L, 2L, 3L);
        assertThat(lab.groups().committed(id)).containsValue(10L);
    }
}
