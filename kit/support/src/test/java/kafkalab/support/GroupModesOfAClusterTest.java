package kafkalab.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import kafkalab.support.cluster.ClusterChoice;
import kafkalab.support.cluster.EmbeddedCluster;
import kafkalab.support.console.Narrator;
import org.junit.jupiter.api.Test;

/** The brokers here are the test's own, reached as a user's cluster is. */
class GroupModesOfAClusterTest {
    @Test
    void anExperimentThatAsksForKip848IsSkippedWhereItIsRefused() {
        try (var broker = EmbeddedCluster.start(Map.of("group.coordinator.rebalance.protocols", "classic"));
                var cluster = ClusterChoice.own(broker.address(), null).open();
                var lab = new Lab(cluster, Narrator.silent())) {
            assertThat(lab.supports(GroupMode.CLASSIC_COOPERATIVE)).isTrue();
            assertThatThrownBy(() -> lab.consumerSettings().mode(GroupMode.KIP_848))
                    .isInstanceOf(Skipped.class)
                    .hasMessageContaining("Kafka 4.0");
        }
    }

    @Test
    void askingLeavesNothingOnAClusterThatHasIt() {
        try (var broker = EmbeddedCluster.start();
                var cluster = ClusterChoice.own(broker.address(), null).open()) {
            try (var lab = new Lab(cluster, Narrator.silent())) {
                assertThat(lab.supports(GroupMode.KIP_848)).isTrue();
            }
            assertThat(Deadline.get("the groups", cluster.admin().listGroups().all()))
                    .isEmpty();
            assertThat(Deadline.get("the topics", cluster.admin().listTopics().names()))
                    .isEmpty();
        }
    }
}
