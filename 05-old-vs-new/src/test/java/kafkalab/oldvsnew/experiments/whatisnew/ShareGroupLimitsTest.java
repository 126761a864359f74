package kafkalab.oldvsnew.experiments.whatisnew;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import kafkalab.support.Deadline;
import kafkalab.support.Lab;
import kafkalab.support.Polling;
import kafkalab.support.SampleData;
import kafkalab.support.junit.LabTest;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.AcknowledgeType;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.KafkaShareConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the chapter says of share groups beyond its experiments. In each table, one row is the control for the rest. */
@LabTest
class ShareGroupLimitsTest {
    private static final int ORDERS = 2500;

    @ParameterizedTest
    @CsvSource({"dlq., true, 1", "dlq., false, 0", "dead., true, 0"})
    void aRejectedRecordIsGoneUnlessItsDeadLetterTopicIsNamedAndEnabledForIt(
            String prefix, String enabled, int letters, Lab lab) {
        String group = lab.group("jobs");
        Map<String, Object> config = ShareSettings.forGroup(lab, group).toMap();
        String deadLetters = prefix + group;
        var newTopic =
                new NewTopic(deadLetters, 1, (short) 1).configs(Map.of("errors.deadletterqueue.group.enable", enabled));
        Deadline.get(
                "the dead-letter topic",
                lab.admin().createTopics(List.of(newTopic)).all());
        lab.topics().awaitReady(deadLetters, 1);
        lab.groups()
                .configure(
                        group,
                        Map.of(
                                "errors.deadletterqueue.topic.name",
                                deadLetters,
                                "errors.deadletterqueue.copy.record.enable",
                                "true"));
        String topic = lab.topic("jobs", 1);
        lab.send(List.of(new ProducerRecord<>(topic, "malformed")));

        try (var consumer = new KafkaShareConsumer<String, String>(config)) {
            consumer.subscribe(List.of(topic));
            consumer.acknowledge(
                    Polling.take(1, () -> consumer.poll(Polling.TIMEOUT)).get(0), AcknowledgeType.REJECT);
            consumer.commitSync();
            // The broker counts it as settled only after it has tried to write the letter.
            Deadline.until("the record to be settled", () -> Acknowledgements.hasNoLag(lab, group));
        }

        try (var reader =
                new KafkaConsumer<String, String>(lab.consumerSettings().toMap())) {
            reader.assign(List.of(new TopicPartition(deadLetters, 0)));
            assertThat(Polling.toEnd(reader, () -> reader.poll(Polling.TIMEOUT)))
                    .extracting(ConsumerRecord::value)
                    .isEqualTo(Collections.nCopies(letters, "malformed"));
        }
    }

    /** An empty limit leaves the broker's default. */
    @ParameterizedTest
    @CsvSource({", 1999", "4000, 2499"})
    void oneSlowRecordHoldsUpTheOtherMembersAtTheLimitOfRecordLocks(String limit, long reachable, Lab lab) {
        String group = lab.group("packers");
        Map<String, Object> config = ShareSettings.forGroup(lab, group).toMap();
        if (limit != null) {
            lab.groups().configure(group, Map.of("share.partition.max.record.locks", limit));
        }
        config.put(ConsumerConfig.SHARE_ACQUIRE_MODE_CONFIG, "record_limit");
        config.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 300);
        String topic = lab.topic("orders", 1);
        // The broker rounds its limit up to the end of a producer's batch, so one ends just there.
        lab.send(SampleData.roundRobin(topic, 1, 2000));
        lab.send(SampleData.roundRobin(topic, 1, ORDERS - 2000));
        SortedSet<Long> done = new TreeSet<>(Set.of(-1L));

        try (var other = new KafkaShareConsumer<String, String>(config)) {
            try (var slow = new KafkaShareConsumer<String, String>(config)) {
                slow.subscribe(List.of(topic));
                var held = Polling.nextBatch(() -> slow.poll(Polling.TIMEOUT));
                assertThat(held.get(0).offset()).isZero();
                held.stream().skip(1).forEach(slow::acknowledge);
                slow.commitSync();

                other.subscribe(List.of(topic));
                Deadline.until("offset " + reachable, () -> acceptABatch(other, done) >= reachable);
                // With no limit in the way, two more polls bring all the rest.
                IntStream.range(0, 10).forEach(poll -> acceptABatch(other, done));
                assertThat(done.last()).isEqualTo(reachable);

                slow.acknowledge(held.get(0));
            }
            Deadline.until("the last order", () -> acceptABatch(other, done) == ORDERS - 1);
        }
    }

    /** Returns the highest offset that is done. */
    private static long acceptABatch(KafkaShareConsumer<String, String> consumer, SortedSet<Long> done) {
        for (ConsumerRecord<String, String> record : consumer.poll(Polling.TIMEOUT)) {
            consumer.acknowledge(record);
            done.add(record.offset());
        }
        consumer.commitSync();
        return done.last();
    }
}
