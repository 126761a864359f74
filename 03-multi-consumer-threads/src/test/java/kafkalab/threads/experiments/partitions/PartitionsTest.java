package kafkalab.threads.experiments.partitions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.cluster.ClusterChoice;
import kafkalab.support.cluster.EmbeddedCluster;
import kafkalab.support.console.Narrator;
import kafkalab.support.history.Verdict;
import kafkalab.support.junit.Claim;
import kafkalab.support.junit.EachGroupMode;
import kafkalab.support.junit.LabTest;
import kafkalab.support.junit.Narrated;
import kafkalab.threads.experiments.Assignments;
import kafkalab.threads.experiments.partitions.Assignors.AssignorSetting;
import kafkalab.threads.experiments.partitions.Assignors.Split;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.RangeAssignor;
import org.apache.kafka.clients.consumer.RoundRobinAssignor;
import org.junit.jupiter.api.Test;

@LabTest
class PartitionsTest {
    @EachGroupMode
    @Claim({"excess-consumers-idle", "excess-consumers-pointless", "thread-fixed-partitions"})
    void aSpareConsumerIsIdleUntilAnotherLeaves(GroupMode mode, Lab lab) {
        var seen = Narrated.run(new Standby(mode), lab);

        assertThat(Assignments.split(seen.before().values())).isEqualTo("1/1/0");
        assertThat(Assignments.split(seen.after().values())).isEqualTo("1/1");
        assertThat(seen.history().check()).isEqualTo(new Verdict(List.of(), 40, 0));
        assertThat(Narrated.answer(seen)).endsWith("handled 10 of the next 20 records.");
    }

    @EachGroupMode
    @Claim({"same-key-same-partition", "partitions-increase", "partitions-no-decrease"})
    void growingATopicMovesKeysAndCannotBeUndone(GroupMode mode, Lab lab) {
        var seen = Narrated.run(new GrowTopic(mode), lab);

        assertThat(seen.before()).isEqualTo("1/0/0");
        assertThat(seen.after()).isEqualTo("4/3/3");
        assertThat(seen.placedIn()).isZero();
        assertThat(seen.paidIn()).isNotZero();
        assertThat(seen.shrinking()).startsWith("InvalidPartitionsException").contains("3 would not be an increase");
        assertThat(Narrated.answer(seen)).startsWith("900 of 1000 keys moved").endsWith("paid, then placed.");
    }

    @Test
    @Claim("keyless-even-spread")
    void keylessRecordsSpreadOnlyInBulk(Lab lab) {
        var seen = Narrated.run(new Keyless(), lab);

        assertThat(seen.few()).containsOnly(0, 100).containsOnlyOnce(100);
        assertThat(seen.roundRobin()).containsOnly(10);
        assertThat(Narrated.answer(seen)).isEqualTo("The 100 records used 1 of 10 partitions. The 50,000 used 10.");
    }

    @Test
    @Claim({
        "ten-over-three",
        "excess-consumers-idle",
        "roundrobin-avoids-idle",
        "default-assignor-name",
        "default-assignor-single-topic",
        "partitions-ge-consumers"
    })
    void onlyRangeLeavesConsumersIdleWhenThereArePartitionsForAll(Lab lab) {
        var seen = Narrated.run(new Assignors(), lab);

        for (AssignorSetting choice : List.of(AssignorSetting.CLASSIC_DEFAULT, AssignorSetting.KIP_848_RANGE)) {
            assertThat(seen.row(choice)).extracting(Split::assignor).containsOnly("range");
            assertThat(seen.row(choice)).extracting(Split::sizes).containsExactly("4/3/3", "1/1/0", "3/0/0", "3/3/0");
        }
        for (AssignorSetting choice : List.of(
                AssignorSetting.ROUND_ROBIN, AssignorSetting.COOPERATIVE_STICKY, AssignorSetting.KIP_848_DEFAULT)) {
            assertThat(seen.row(choice)).extracting(Split::sizes).containsExactly("4/3/3", "1/1/0", "1/1/1", "2/2/2");
        }
        assertThat(Narrated.answer(seen)).isEqualTo("Yes with roundrobin, cooperative-sticky, uniform. No with range.");
    }

    @Test
    @Claim("default-assignor-name")
    void thereIsNoAssignorNamedPartitionAssignor(Lab lab) {
        Map<String, Object> config = lab.consumerSettings()
                .mode(GroupMode.CLASSIC_EAGER)
                .group(lab.group("threads"))
                .toMap();
        config.put(
                ConsumerConfig.PARTITION_ASSIGNMENT_STRATEGY_CONFIG,
                "org.apache.kafka.clients.consumer.internals.PartitionAssignor");

        assertThatThrownBy(() -> new KafkaConsumer<>(config).close())
                .hasRootCauseInstanceOf(ClassNotFoundException.class);
        assertThat(ConsumerConfig.configDef().defaultValues())
                .containsEntry(
                        ConsumerConfig.PARTITION_ASSIGNMENT_STRATEGY_CONFIG,
                        List.of(RangeAssignor.class, CooperativeStickyAssignor.class));
    }

    @Test
    @Claim("roundrobin-avoids-idle")
    void kip848RefusesAClientSideAssignor(Lab lab) {
        Map<String, Object> config = lab.consumerSettings()
                .mode(GroupMode.KIP_848)
                .group(lab.group("threads"))
                .toMap();
        config.put(ConsumerConfig.PARTITION_ASSIGNMENT_STRATEGY_CONFIG, RoundRobinAssignor.class.getName());

        assertThatThrownBy(() -> new KafkaConsumer<>(config).close())
                .hasMessage("partition.assignment.strategy cannot be set when group.protocol=CONSUMER");
    }

    @Test
    void aClusterWithoutKip848StillComparesTheClassicAssignors() {
        try (var broker = EmbeddedCluster.start(Map.of("group.coordinator.rebalance.protocols", "classic"));
                var cluster = ClusterChoice.own(broker.address(), null).open()) {
            var seen = new Assignors().run(new Lab(cluster, Narrator.silent()));

            assertThat(seen.row(AssignorSetting.KIP_848_DEFAULT)).isEmpty();
            assertThat(Narrated.answer(seen)).isEqualTo("Yes with roundrobin, cooperative-sticky. No with range.");
        }
    }
}
