package kafkalab.threads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.IntFunction;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.SampleData;
import kafkalab.support.junit.BothProtocols;
import kafkalab.support.junit.Claim;
import kafkalab.support.junit.EachGroupMode;
import kafkalab.support.junit.LabTest;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.RecordDeserializationException;
import org.apache.kafka.common.serialization.IntegerDeserializer;
import org.junit.jupiter.api.Test;

@LabTest
class ConsumerGroupTest {
    @BothProtocols
    @Claim("consumer-per-thread")
    void threeThreadsAreInTheirHandlersAtOnce(GroupMode mode, Lab lab) {
        String topic = lab.topic("orders", 3);
        String id = lab.group("threads");
        Map<String, Object> config = lab.consumerSettings().mode(mode).group(id).toMap();
        CountDownLatch inside = new CountDownLatch(3);

        try (ConsumerGroup group = ConsumerGroup.start(3, config, List.of(topic), record -> {
            inside.countDown();
            Deadline.await("the other two handlers", inside);
        })) {
            lab.groups().awaitSettled(id, 3, 3);
            lab.send(SampleData.roundRobin(topic, 3, 3));

            Deadline.await("three handlers at once", inside);
        }
    }

    @Test
    void aRecordThatCannotBeDecodedStopsTheGroupUncommitted(Lab lab) {
        String topic = lab.topic("orders", 1);
        lab.send(List.of(new ProducerRecord<>(topic, "1234"), new ProducerRecord<>(topic, "not four bytes")));
        String id = lab.group("threads");
        Map<String, Object> config = lab.consumerSettings().group(id).toMap();
        config.put(ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG, IntegerDeserializer.class);

        ConsumerGroup group = ConsumerGroup.start(1, config, List.of(topic), record -> {});
        Deadline.until("the group to stop", () -> !group.isRunning());

        assertThatThrownBy(group::close).hasCauseInstanceOf(RecordDeserializationException.class);
        assertThat(lab.groups().committed(id)).containsValue(1L);
    }

    @Test
    void aStuckHandlerThatSwallowsItsInterruptIsReportedAndItsRecordIsNotCommitted(Lab lab) {
        String topic = lab.topic("orders", 1);
        lab.send(SampleData.roundRobin(topic, 1, 3));
        String id = lab.group("threads");
        Map<String, Object> config = lab.consumerSettings().group(id).toMap();
        CountDownLatch stuck = new CountDownLatch(1);
        ConsumerGroup group = ConsumerGroup.start(1, config, List.of(topic), record -> {
            if (record.offset() == 2) {
                stuck.countDown();
                assertThatThrownBy(new CountDownLatch(1)::await).isInstanceOf(InterruptedException.class);
            }
        });
        Deadline.await("the handler to get stuck", stuck);

        assertThatThrownBy(() -> group.close(Duration.ofMillis(50)))
                .hasMessageContaining("consumer-1 did not stop within 50 ms");

        assertThat(lab.groups().committed(id)).containsValue(2L);
    }

    /** What a member leaves behind if its last commit lands just after its topic was replaced. */
    @EachGroupMode
    void aCommitOfAnOlderTopicIsIgnoredAndAnyOtherIsHonoured(GroupMode mode, Lab lab) {
        String older = lab.topic("older", 1);
        String id = lab.group("threads");
        Map<String, Object> config = lab.consumerSettings().mode(mode).group(id).toMap();
        lab.send(SampleData.roundRobin(older, 1, 2));
        try (var group = ConsumerGroup.start(1, config, List.of(older), record -> {})) {
            Deadline.until("the commit", () -> lab.groups().committed(id).containsValue(2L));
        }
        OffsetAndMetadata ofTheOlder = Deadline.get(
                        "the commit", lab.admin().listConsumerGroupOffsets(id).partitionsToOffsetAndMetadata())
                .get(new TopicPartition(older, 0));
        String topic = lab.topic("orders", 3);
        lab.send(SampleData.roundRobin(topic, 3, 9));
        var commits = Map.of(
                new TopicPartition(topic, 0), ofTheOlder,
                new TopicPartition(topic, 1), new OffsetAndMetadata(2, ""),
                new TopicPartition(topic, 2), new OffsetAndMetadata(2, "mirrored-" + ofTheOlder.metadata()));
        lab.groups().awaitEmpty(id);
        Deadline.get(
                "the commits",
                lab.admin().alterConsumerGroupOffsets(id, commits).all());
        List<String> handled = new CopyOnWriteArrayList<>();

        try (var group = ConsumerGroup.start(
                1, config, List.of(topic), record -> handled.add(record.partition() + "@" + record.offset()))) {
            Deadline.until("each partition's end", () -> handled.containsAll(List.of("0@2", "1@2", "2@2")));
        }

        assertThat(handled).containsExactlyInAnyOrder("0@0", "0@1", "0@2", "1@2", "2@2");
    }

    @Test
    void aMisspeltTopicIsNamedUntilItExists(Lab lab) {
        String missing = lab.topics().name("odrers");

        try (var group = ConsumerGroup.start(1, config(lab), List.of(lab.topic("orders", 1), missing), record -> {})) {
            Deadline.until("a problem", () -> group.problem().isPresent());
            assertThat(group.problem()).hasValue("Waiting for topics that do not exist: " + missing);

            lab.topics().create(missing, 1, Map.of());
            Deadline.until("the problem to pass", () -> group.problem().isEmpty());
        }
    }

    @Test
    void anAddressAtWhichNoBrokerAnswersIsNamed(Lab lab) throws IOException {
        try (var notKafka = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            String address = "127.0.0.1:" + notKafka.getLocalPort();
            Map<String, Object> config = config(lab);
            config.put(ConsumerConfig.BOOTSTRAP_SERVERS_CONFIG, address);

            try (var group = ConsumerGroup.start(1, config, List.of("orders"), record -> {})) {
                Deadline.until("a problem", () -> group.problem().isPresent());
                assertThat(group.problem()).hasValue("No answer from the cluster at " + address);
            }
        }
    }

    @Test
    void whenOneMemberCannotBeMadeThoseThatStartedAreClosed(Lab lab) {
        String topic = lab.topic("orders", 1);
        SpiedConsumer first = new SpiedConsumer(config(lab));
        IntFunction<ConsumerRunnable<?, ?>> members = n -> {
            if (n == 1) {
                return first.member(topic, record -> {});
            }
            Deadline.until(
                    "the first member to poll", () -> first.callsInOrder().contains("poll"));
            return new ConsumerRunnable<>(Map.of(), List.of(topic), record -> {}, null);
        };

        assertThatThrownBy(() -> ConsumerGroup.start(2, members))
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining("group.id is missing");
        assertThat(first.callsInOrder()).containsExactly("poll", "wakeup", "close");
    }

    @Test
    void anInterruptedThreadStillClosesTheGroupAndKeepsItsInterrupt(Lab lab) {
        SpiedConsumer consumer = new SpiedConsumer(config(lab));
        String topic = lab.topic("orders", 1);
        var group = ConsumerGroup.start(1, n -> consumer.member(topic, record -> {}));

        Thread.currentThread().interrupt();
        group.close();

        assertThat(Thread.interrupted()).isTrue();
        group.resize(2); // A closed group starts nobody: a second member would use the closed consumer, and fail.
        group.close();
        assertThat(consumer.callsInOrder()).containsOnlyOnce("close");
    }

    @Test
    void badInputIsRefusedWithItsCause(Lab lab) {
        Map<String, Object> config = config(lab);
        assertThatThrownBy(() -> ConsumerGroup.start(0, config, List.of("orders"), record -> {}))
                .hasMessage("A group needs at least one thread, not 0.");
        assertThatThrownBy(() -> ConsumerGroup.start(1, config, List.of(), record -> {}))
                .hasMessage("A group needs at least one topic.");
    }

    private static Map<String, Object> config(Lab lab) {
        return lab.consumerSettings()
                .mode(GroupMode.CLASSIC_EAGER)
                .group(lab.group("threads"))
                .toMap();
    }
}
