package kafkalab.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Map;
import kafkalab.support.console.Narrator;
import kafkalab.support.history.Event;
import kafkalab.support.history.History;
import kafkalab.support.junit.LabTest;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

@LabTest
class LabOnTheSharedClusterTest {
    @Test
    void sampleDataReachesTheBrokerAndTheHistory(Lab lab) {
        String topic = lab.topic("orders", 2);
        History history = lab.history("sent");

        lab.send(SampleData.roundRobin(topic, 2, 5), history);

        assertThat(lab.topics().endOffsets(topic, 2))
                .isEqualTo(Map.of(new TopicPartition(topic, 0), 3L, new TopicPartition(topic, 1), 2L));
        assertThat(history.events()).map(Event::offset).containsExactly(0L, 0L, 1L, 1L, 2L);
        assertThat(lab.histories()).containsExactly(history);
    }

    @Test
    void namesAreUniqueAndNoOtherTopicCanBeCreated(Lab lab) {
        assertThat(lab.group("shop")).startsWith("lab-shop-").isNotEqualTo(lab.group("shop"));
        assertThatIllegalArgumentException().isThrownBy(() -> lab.topics().create("payments", 1, Map.of()));
    }

    @Test
    void noTopicIsDeletedOnTheEmbeddedBrokerSinceThatStopsItOnWindows(Lab lab) {
        lab.requireEmbedded("checks what the embedded broker is spared");
        String topic;
        try (Lab finished = new Lab(lab.cluster(), Narrator.silent())) {
            topic = finished.topic("kept", 1);
        }

        lab.topic("later", 1); // The broker applies changes in order, so it would have seen a deletion by now.

        assertThat(Deadline.get("the topics", lab.admin().listTopics().names())).contains(topic);
    }
}
