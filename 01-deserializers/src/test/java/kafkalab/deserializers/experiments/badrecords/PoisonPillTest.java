package kafkalab.deserializers.experiments.badrecords;

import static java.nio.charset.StandardCharsets.UTF_8;
import static kafkalab.deserializers.experiments.badrecords.DeadLetterTopic.Result.header;
import static kafkalab.support.Polling.TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import java.util.Map;
import kafkalab.deserializers.experiments.Hex;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Polling;
import kafkalab.support.Topics;
import kafkalab.support.history.Problem;
import kafkalab.support.junit.BothProtocols;
import kafkalab.support.junit.EachGroupMode;
import kafkalab.support.junit.LabTest;
import kafkalab.support.junit.Narrated;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RecordDeserializationException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.IntegerDeserializer;

@LabTest
class PoisonPillTest {
    @BothProtocols
    void everyPollFailsAtTheSameOffsetEvenAfterARestart(GroupMode mode, Lab lab) {
        var seen = Narrated.run(new StuckOnPill(mode), lab);

        assertThat(seen.first().delivered()).containsExactly(0L);
        assertThat(seen.restarted().delivered()).isEmpty();
        assertThat(seen.first().failed())
                .containsOnly(1L)
                .isEqualTo(seen.restarted().failed());
        assertThat(Narrated.text(seen)).contains("10 polls failed, at offset 1. Of 7 records, 1 got through");
    }

    @BothProtocols
    void aPillBlocksTheConsumersOtherPartitionsUntilItsOwnIsPaused(GroupMode mode, Lab lab) {
        String topic = lab.topic("poisoned", 2);
        lab.send(
                new ByteArraySerializer(),
                new ByteArraySerializer(),
                List.of(new ProducerRecord<>(topic, 0, null, new byte[1])));
        var config =
                lab.consumerSettings().mode(mode).group(lab.group("blocked")).toMap();
        try (var consumer = new KafkaConsumer<>(config, new ByteArrayDeserializer(), new IntegerDeserializer())) {
            consumer.assign(Topics.partitions(topic, 2));
            assertThatThrownBy(() -> Polling.nextBatch(() -> consumer.poll(TIMEOUT)))
                    .isInstanceOf(RecordDeserializationException.class);
            lab.send(
                    new ByteArraySerializer(),
                    new ByteArraySerializer(),
                    List.of(new ProducerRecord<>(topic, 1, null, new byte[4])));

            for (int poll = 0; poll < 20; poll++) {
                assertThatThrownBy(() -> consumer.poll(TIMEOUT)).isInstanceOf(RecordDeserializationException.class);
            }
            consumer.pause(List.of(new TopicPartition(topic, 0)));
            assertThat(Polling.nextBatch(() -> consumer.poll(TIMEOUT)))
                    .extracting(record -> record.partition())
                    .containsExactly(1);
        }
    }

    @EachGroupMode
    void seekingReportsEachBadRecordOnceAndDeliversTheRest(GroupMode mode, Lab lab) {
        var seen = Narrated.run(new SkipLosesRecords(mode), lab);

        assertThat(seen.delivered()).containsExactly(0L, 2L, 5L);
        assertThat(seen.skipped())
                .extracting(pill -> pill.offset(), pill -> pill.origin().name())
                .containsExactly(tuple(1L, "VALUE"), tuple(3L, "KEY"), tuple(4L, "VALUE"), tuple(6L, "VALUE"));
        assertThat(seen.skipped())
                .allMatch(pill -> pill.topicPartition().topic().startsWith("lab-poisoned"));
        assertThat(seen.verdict().offsets(Problem.Kind.LOST)).containsExactly(1L, 3L, 4L, 6L);
        assertThat(Narrated.text(seen)).contains("1 VALUE 7b", "3 KEY 74 68 72 65 65", "4 records are lost");
    }

    @EachGroupMode
    void aDeadLetterKeepsTheBytesTheHeadersAndTheSource(GroupMode mode, Lab lab) {
        var seen = Narrated.run(new DeadLetterTopic(mode), lab);

        assertThat(seen.delivered()).containsExactly(0L, 2L, 5L);
        assertThat(seen.committed()).isEqualTo(7);
        assertThat(seen.verdict().problems()).isEmpty();
        assertThat(seen.letters())
                .extracting(
                        letter -> header(letter, "dead-letter.offset"),
                        letter -> Hex.show(letter.key()),
                        letter -> new String(letter.value(), UTF_8))
                .containsExactly(
                        tuple("1", "00 00 00 00 00 00 00 01", "{"),
                        tuple("3", "74 68 72 65 65", "{\"id\":3,\"customer\":\"Ada\",\"cents\":100}"),
                        tuple("4", "00 00 00 00 00 00 00 04", ""),
                        tuple("6", "00 00 00 00 00 00 00 06", "null"));
        assertThat(seen.letters()).allSatisfy(letter -> {
            assertThat(header(letter, "sender")).isEqualTo("shop");
            assertThat(header(letter, "dead-letter.topic")).startsWith("lab-poisoned");
            assertThat(header(letter, "dead-letter.partition")).isEqualTo("0");
            assertThat(header(letter, "dead-letter.exception")).endsWith("SerializationException");
        });
        assertThat(header(seen.letters().get(1), "dead-letter.message")).contains("LongDeserializer is not 8");
        assertThat(Narrated.text(seen)).contains("3 delivered, 4 dead letters, 0 lost");
    }

    @BothProtocols
    void aPillWhoseLetterIsRefusedStaysUncommitted(GroupMode mode, Lab lab) {
        var topic = PoisonedTopic.create(lab, "The dead-letter topic refuses the letter");
        String tooSmall = lab.topics().create(lab.topics().name("tiny"), 1, Map.of("max.message.bytes", "64"));
        String group = lab.group("refused");

        assertThatThrownBy(() -> new DeadLetterTopic(mode).consume(lab, group, topic, tooSmall))
                .hasMessageContaining("Cannot copy offset 1")
                .hasCauseInstanceOf(RecordTooLargeException.class);
        assertThat(lab.groups().committed(group)).containsEntry(topic.partition(), 1L);
    }
}
