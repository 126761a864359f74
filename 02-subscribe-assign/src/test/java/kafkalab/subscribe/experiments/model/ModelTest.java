package kafkalab.subscribe.experiments.model;

import static kafkalab.support.Polling.TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Polling;
import kafkalab.support.SampleData;
import kafkalab.support.Topics;
import kafkalab.support.junit.BothProtocols;
import kafkalab.support.junit.Claim;
import kafkalab.support.junit.LabTest;
import kafkalab.support.junit.Narrated;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.LongDeserializer;
import org.apache.kafka.common.serialization.LongSerializer;
import org.apache.kafka.common.serialization.Serializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

@LabTest
class ModelTest {
    private static List<Long> offsets(long first, long last) {
        return LongStream.rangeClosed(first, last).boxed().toList();
    }

    @BothProtocols
    @Claim({"partition-order", "no-topic-order", "offset-identifies-record"})
    void recordsKeepTheirOrderWithinAPartitionOnly(GroupMode mode, Lab lab) {
        var seen = Narrated.run(
                new PartitionLog(mode), lab, "partition: in the order sent. Across the topic: out of order");

        for (int partition = 0; partition < 3; partition++) {
            assertThat(seen.in(partition).offsets()).isEqualTo(offsets(0, 3));
            assertThat(seen.in(partition).orders())
                    .containsExactly(partition, partition + 3, partition + 6, partition + 9);
        }
        assertThat(seen.orders()).isNotEqualTo(seen.orders().stream().sorted().toList());
    }

    @Test
    @Claim("offset-identifies-record")
    void transactionsLeaveGapsBetweenOffsets(Lab lab) {
        lab.requireLabBroker("would leave a transactional id behind");
        String topic = lab.topic("orders", 1);
        Map<String, Object> config = lab.connection();
        config.put(ProducerConfig.TRANSACTIONAL_ID_CONFIG, topic);
        try (var producer = new KafkaProducer<>(config, new StringSerializer(), new StringSerializer());
                var consumer = new KafkaConsumer<String, String>(
                        lab.consumerSettings().mode(GroupMode.CLASSIC_EAGER).toMap())) {
            producer.initTransactions();
            for (int transaction = 0; transaction < 2; transaction++) {
                producer.beginTransaction();
                SampleData.roundRobin(topic, 1, 3).forEach(record -> Deadline.get("a send", producer.send(record)));
                producer.commitTransaction();
            }
            consumer.assign(Topics.partitions(topic, 1));

            assertThat(Polling.offsets(Polling.toEnd(consumer, () -> consumer.poll(TIMEOUT))))
                    .containsExactly(0L, 1L, 2L, 4L, 5L, 6L);
        }
    }

    @BothProtocols
    @Claim({"pubsub-is-push", "idle-long-poll"})
    void nothingArrivesUntilAskedForAndTheBrokerHoldsAnIdleFetch(GroupMode mode, Lab lab) {
        var seen = Narrated.run(new Pull(mode), lab, "100,000 bytes came only when it was asked for");

        assertThat(seen.beforePoll().fetches()).isZero();
        assertThat(seen.beforePoll().bytes()).isBetween(1L, 99_999L);
        assertThat(seen.afterPoll().bytes()).isGreaterThan(100_000);
        assertThat(seen.idle().bytes() - seen.afterPoll().bytes())
                .as("the idle answers hold no record")
                .isBetween(1L, 999L);
        assertThat(seen.patientIdle().fetches())
                .as("answers to the long wait meanwhile")
                .isZero();
        assertThat(seen.patientFed().fetches())
                .as("answers once there is a record")
                .isEqualTo(1);
    }

    @BothProtocols
    @Claim("kafka-pulls")
    void aPausedPartitionWaitsWhileTheOtherIsRead(GroupMode mode, Lab lab) {
        String topic = lab.topic("orders", 2);
        List<TopicPartition> first = Topics.partitions(topic, 1);
        Map<String, Object> config =
                lab.consumerSettings().mode(mode).group(lab.group("paced")).toMap();
        try (var consumer = new KafkaConsumer<String, String>(config)) {
            consumer.subscribe(List.of(topic));
            Polling.toEnd(consumer, () -> consumer.poll(TIMEOUT));
            consumer.pause(first);
            // The second round's fetch starts after partition 0 has its records, so they cannot merely be late.
            for (int round = 0; round < 2; round++) {
                lab.send(SampleData.roundRobin(topic, 2, 10));
                assertThat(Polling.take(5, () -> consumer.poll(TIMEOUT)))
                        .extracting(ConsumerRecord::partition)
                        .containsOnly(1);
            }
            consumer.resume(first);
            assertThat(Polling.toEnd(consumer, () -> consumer.poll(TIMEOUT)))
                    .extracting(ConsumerRecord::partition)
                    .hasSize(10)
                    .containsOnly(0);
        }
    }

    @BothProtocols
    @Claim({
        "subscribe-auto-assigns",
        "subscribe-covers-topic",
        "subscribe-no-duplicates",
        "group-unicast",
        "group-broadcast",
        "p2p-single-receiver"
    })
    void oneGroupSplitsATopicAndAnotherGetsAllOfIt(GroupMode mode, Lab lab) {
        var seen = Narrated.run(new QueueOrBroadcast(mode), lab, "split 600 records, and 0 went to both");

        assertThat(seen.a().partitions())
                .hasSize(2)
                .doesNotContainAnyElementsOf(seen.b().partitions());
        assertThat(seen.c().orders()).hasSize(600).doesNotHaveDuplicates();
        assertThat(Stream.concat(seen.a().orders().stream(), seen.b().orders().stream()))
                .containsExactlyInAnyOrderElementsOf(seen.c().orders());
    }

    @BothProtocols
    @Claim({"benefit-buffering", "benefit-peak-load", "benefit-recoverability", "benefit-async", "kafka-pulls"})
    void burstsWaitForAConsumerThatIsLateFailsAndIsReplaced(GroupMode mode, Lab lab) {
        var seen = Narrated.run(new Backlog(mode), lab, "2000 sent, 2000 handled, 0 lost");

        assertThat(seen.finished()).isEqualTo(offsets(0, 99));
        assertThat(seen.lag()).isEqualTo(900);
        assertThat(seen.dropped()).isEqualTo(offsets(100, 199));
        assertThat(seen.replacementRead()).isEqualTo(offsets(100, 1999));
    }

    @Test
    @Claim("benefit-decoupling")
    void eitherSideCanBeReplacedForAsLongAsTheFormatStays(Lab lab) {
        String topic = lab.topic("counts", 1);
        lab.send(new LongSerializer(), new LongSerializer(), List.of(new ProducerRecord<>(topic, 1L)));
        Serializer<Long> rewritten = (name, count) -> count == null
                ? null
                : ByteBuffer.allocate(Long.BYTES).putLong(count).array();
        lab.send(rewritten, rewritten, List.of(new ProducerRecord<>(topic, 2L)));
        // The control: this producer changes the format, to text that happens to have the same length.
        lab.send(List.of(new ProducerRecord<>(topic, "00000003")));

        for (Deserializer<Long> version : List.<Deserializer<Long>>of(
                new LongDeserializer(), (name, bytes) -> ByteBuffer.wrap(bytes).getLong())) {
            try (var consumer = new KafkaConsumer<>(lab.consumerSettings().toMap(), version, version)) {
                consumer.assign(Topics.partitions(topic, 1));
                assertThat(Polling.toEnd(consumer, () -> consumer.poll(TIMEOUT)))
                        .extracting(ConsumerRecord::value)
                        .hasSize(3)
                        .startsWith(1L, 2L)
                        .doesNotContain(3L);
            }
        }
    }

    @BothProtocols
    @Claim({"durable-vs-ephemeral", "benefit-async"})
    void byDefaultOnlyAGroupWithACommitGetsWhatItMissed(GroupMode mode, Lab lab) {
        var seen = Narrated.run(new LateSubscriber(mode), lab, "got the 3 records that it had missed");

        assertThat(seen).isEqualTo(new LateSubscriber.Result(List.of(), offsets(5, 7), List.of()));
    }

    @BothProtocols
    @Claim("benefit-redundancy")
    void ageDeletesRecordsAndReadingDoesNot(GroupMode mode, Lab lab) {
        var seen = Narrated.run(new Retention(mode), lab, "Reading deleted 0 records. Age deleted 5");

        assertThat(seen).isEqualTo(new Retention.Result(offsets(0, 4), offsets(0, 9), List.of()));
    }
}
