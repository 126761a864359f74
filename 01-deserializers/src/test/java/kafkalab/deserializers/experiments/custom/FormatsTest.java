package kafkalab.deserializers.experiments.custom;

import static kafkalab.support.Polling.TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import java.util.Optional;
import kafkalab.deserializers.Order;
import kafkalab.deserializers.experiments.badrecords.Tombstones;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Polling;
import kafkalab.support.Topics;
import kafkalab.support.junit.BothProtocols;
import kafkalab.support.junit.Claim;
import kafkalab.support.junit.LabTest;
import kafkalab.support.junit.Narrated;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;

@LabTest
class FormatsTest {
    @BothProtocols
    @Claim("custom-deserializer")
    void aConsumerReadsOurFormatThroughTheClassThatItsSettingsName(GroupMode mode, Lab lab) {
        var seen = Narrated.run(new CustomFormat(mode), lab);

        assertThat(seen.read()).containsExactly(new Order(1, "Ada", 1250), new Order(2, "Bo", 300, Optional.of("TEA")));
        assertThat(Narrated.text(seen)).contains("2 orders came back unchanged");
    }

    @Test
    @Claim("custom-deserializer")
    void aConsumerDoesNotCallItForANullValue(Lab lab) {
        String topic = lab.topic("nulls", 1);
        lab.send(List.of(new ProducerRecord<>(topic, null), new ProducerRecord<>(topic, "")));

        Deserializer<String> values = (name, data) -> "called";
        try (var consumer = new KafkaConsumer<>(lab.consumerSettings().toMap(), new StringDeserializer(), values)) {
            consumer.assign(Topics.partitions(topic, 1));
            assertThat(Polling.take(2, () -> consumer.poll(TIMEOUT)))
                    .extracting(ConsumerRecord::value)
                    .containsExactly(null, "called");
        }
    }

    @Test
    void jacksonsDefaultsChangeValuesThatJsonDeserializerRefuses(Lab lab) {
        var seen = Narrated.run(new JsonTraps(), lab);

        assertThat(seen.rows())
                .extracting(row -> row.plain().text(), row -> row.strict().accepted())
                .containsExactly(
                        tuple("order 1, Ada, 1250 cents", true),
                        tuple("order 2, Bo, 12 cents", false),
                        tuple("order 3, false, 100 cents", false),
                        tuple("order 4, Cy, 1 cents", false),
                        tuple("null", false));
        assertThat(Narrated.text(seen)).contains("Of 5 records, Jackson's defaults accepted 4");
    }

    @Test
    void oneConsumerReadsOldAndNewFormats(Lab lab) {
        var seen = Narrated.run(new TwoFormats(), lab);

        assertThat(seen.orders())
                .containsExactly(
                        new Order(1, "Ada", 100),
                        new Order(2, "Bo", 200, Optional.of("TEA")),
                        new Order(3, "Cy", 300),
                        new Order(4, "Di", 400, Optional.of("TEA")));
        assertThat(Narrated.text(seen)).contains("read 4 of the 4");
    }

    @Test
    void returningNullForABadRecordDeletesItsKey(Lab lab) {
        var seen = Narrated.run(new Tombstones(), lab);

        assertThat(seen.strict()).isEqualTo(new Tombstones.Replay(List.of(2L), List.of("bo")));
        assertThat(seen.nullOnError()).isEqualTo(new Tombstones.Replay(List.of(2L, 3L, 4L), List.of()));
        assertThat(Narrated.text(seen)).contains("Returning null deleted [bo]");
    }
}
