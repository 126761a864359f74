package kafkalab.threads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.IntFunction;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.SampleData;
import kafkalab.support.junit.BothProtocols;
import kafkalab.support.junit.Claim;
import kafkalab.support.junit.LabTest;
import kafkalab.threads.experiments.Settings;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.RecordDeserializationException;
import org.apache.kafka.common.serialization.IntegerDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

@LabTest
class ConsumerGroupTest {
    @BothProtocols
    @Claim("consumer-per-thread")
    void threeThreadsAreInTheirHandlersAtOnce(GroupMode mode, Lab lab) {
        String topic = lab.topic("orders", 3);
        Map<String, Object> config = Settings.newGroup(lab, mode);
        CountDownLatch inside = new CountDownLatch(3);

        try (ConsumerGroup group = ConsumerGroup.start(3, config, List.of(topic), record -> {
            inside.countDown();
            Deadline.await("the other two handlers", inside);
        })) {
            lab.groups().awaitSettled(Settings.groupId(config), 3, 3);
            lab.send(SampleData.dealt(topic, 3, 3));

            Deadline.await("three handlers at once", inside);
        }
    }

    @Test
    void abortedRecordsAreSkippedAndTheCommitPassesTheTransactionMarker(Lab lab) {
        String topic = lab.topic("orders", 1);
        Map<String, Object> transactional = lab.connection();
        transactional.put(ProducerConfig.TRANSACTIONAL_ID_CONFIG, topic);
        try (var producer = new KafkaProducer<>(transactional, new StringSerializer(), new StringSerializer())) {
            producer.initTransactions();
            producer.beginTransaction();
            Deadline.get("a record", producer.send(new ProducerRecord<>(topic, "aborted")));
            producer.abortTransaction();
            producer.beginTransaction();
            Deadline.get("a record", producer.send(new ProducerRecord<>(topic, "committed")));
            producer.commitTransaction();
        }
        Map<String, Object> config = config(lab);
        config.remove(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG);
        List<Object> handled = new CopyOnWriteArrayList<>();

        try (ConsumerGroup group =
                ConsumerGroup.start(1, config, List.of(topic), record -> handled.add(record.value()))) {
            Deadline.until(
                    "a lag of 0",
                    () -> lab.groups().committed(Settings.groupId(config)).containsValue(4L));
        }

        assertThat(handled).containsExactly("committed");
    }

    @Test
    void aRecordThatCannotBeDecodedStopsTheGroupUncommitted(Lab lab) {
        String topic = lab.topic("orders", 1);
        lab.send(List.of(new ProducerRecord<>(topic, "1234"), new ProducerRecord<>(topic, "not four bytes")));
        Map<String, Object> config = config(lab);
        config.put(ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG, IntegerDeserializer.class);

        ConsumerGroup group = ConsumerGroup.start(1, config, List.of(topic), record -> {});
        Deadline.until("the group to stop", () -> !group.isRunning());

        assertThatThrownBy(group::close).hasCauseInstanceOf(RecordDeserializationException.class);
        assertThat(lab.groups().committed(Settings.groupId(config))).containsValue(1L);
    }

    @Test
    void aStuckHandlerIsInterruptedAndReported(Lab lab) {
        String topic = lab.topic("orders", 1);
        lab.send(SampleData.dealt(topic, 1, 3));
        Map<String, Object> config = config(lab);
        CompletableFuture<Thread> stuck = new CompletableFuture<>();
        RecordHandler<String, String> handler = record -> {
            if (record.offset() == 2) {
                stuck.complete(Thread.currentThread());
                new CountDownLatch(1).await();
            }
        };
        var group = new ConsumerGroup(
                n -> new ConsumerRunnable<>(config, List.of(topic), handler, null), Duration.ofMillis(50));
        group.resize(1);
        Thread member = Deadline.get("the handler to get stuck", stuck);

        assertThatThrownBy(group::close).hasMessageContaining("consumer-1 did not stop within 50 ms");

        Deadline.join(member);
        assertThat(lab.groups().committed(Settings.groupId(config))).containsValue(2L);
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
        config.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, " TRUE ");
        assertThatThrownBy(() -> ConsumerGroup.start(1, config, List.of("orders"), record -> {}))
                .hasMessageContaining("enable.auto.commit must be false");
    }

    private static Map<String, Object> config(Lab lab) {
        return Settings.newGroup(lab, GroupMode.CLASSIC_EAGER);
    }
}
