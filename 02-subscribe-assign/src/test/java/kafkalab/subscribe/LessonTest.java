package kafkalab.subscribe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import kafkalab.subscribe.experiments.Experiments;
import kafkalab.support.Experiment;
import kafkalab.support.Lab;
import kafkalab.support.Skipped;
import kafkalab.support.cluster.ClusterChoice;
import kafkalab.support.cluster.EmbeddedCluster;
import kafkalab.support.console.Narrator;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.junit.jupiter.api.Test;

class LessonTest {
    @Test
    void theDefaultsThatTheLessonQuotesAreKafkas() {
        assertThat(ConsumerConfig.configDef().defaultValues())
                .containsEntry(ConsumerConfig.GROUP_PROTOCOL_CONFIG, "classic")
                .containsEntry(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "latest")
                .containsEntry(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, true)
                .containsEntry(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, true)
                .containsEntry(ConsumerConfig.AUTO_COMMIT_INTERVAL_MS_CONFIG, 5_000)
                .containsEntry(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 500)
                .containsEntry(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 500)
                .containsEntry(ConsumerConfig.RETRY_BACKOFF_MS_CONFIG, 100L)
                .containsEntry(ConsumerConfig.METADATA_MAX_AGE_CONFIG, 300_000L);
    }

    @Test
    void kip848ExperimentsAreSkippedOnAClusterThatLacksIt() {
        try (var broker = EmbeddedCluster.start(Map.of("group.coordinator.rebalance.protocols", "classic"));
                var cluster = ClusterChoice.own(broker.address(), null).open();
                var lab = new Lab(cluster, Narrator.silent())) {
            for (String name : List.of("broker-pattern", "rebalance-kip-848")) {
                Experiment<?> experiment = Experiments.lesson().experiment(name).orElseThrow();

                assertThatThrownBy(() -> experiment.run(lab))
                        .isInstanceOf(Skipped.class)
                        .hasMessageContaining("Kafka 4.0");
            }
        }
    }
}
