package kafkalab.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kafkalab.support.junit.LabTest;
import kafkalab.support.junit.Narrated;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;

/** The lessons test programs that are right. A learner's edit may make one of these. */
@LabTest
class PlainProgramTest {
    @Test
    void aProgramThatThrowsShowsItsException(Lab lab) {
        var program = new PlainProgram(
                (connection, topic, group) -> {
                    throw new IllegalStateException("no luck");
                },
                PlainProgramTest::orders);

        assertThatThrownBy(() -> program.run(lab))
                .isInstanceOf(LabException.class)
                .hasMessageContaining("no luck");
    }

    @Test
    void aProgramWithNoShutdownHookIsSeenToStayInItsGroup(Lab lab) {
        var seen = new PlainProgram(PlainProgramTest::neverCloses, PlainProgramTest::orders).run(lab);

        assertThat(Narrated.answer(seen)).contains("2 of 2 records on partition 1", "did not leave its group");
    }

    private static void neverCloses(Map<String, Object> connection, String topic, String group) {
        Map<String, Object> config = new HashMap<>(connection);
        config.putAll(Map.of("group.id", group, "auto.offset.reset", "earliest"));
        var consumer = new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer());
        consumer.subscribe(List.of(topic));
        while (true) {
            consumer.poll(Polling.TIMEOUT);
            consumer.commitSync();
        }
    }

    private static String orders(Lab lab) {
        String topic = lab.topic("orders", 3);
        lab.send(SampleData.roundRobin(topic, 2, 4));
        return topic;
    }
}
