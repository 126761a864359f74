package kafkalab.subscribe.experiments.model;

import static kafkalab.support.Polling.TIMEOUT;

import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import kafkalab.support.Deadline;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.Polling;
import kafkalab.support.SampleData;
import kafkalab.support.console.Narrator;
import kafkalab.support.history.Ranges;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;

/** Half of a topic is read and committed. Then all of it grows too old. */
public record Retention(GroupMode mode) implements Experiment<Retention.Result> {
    @Override
    public String name() {
        return "retention";
    }

    @Override
    public String question() {
        return "Does Kafka delete a record once it is read? Does it keep one until it is read?";
    }

    @Override
    public Result run(Lab lab) {
        lab.requireLabBroker("needs a broker that checks retention more often than every 5 minutes");
        lab.requireLogDeletion();
        var partition = new TopicPartition(lab.topic("orders", 1), 0);
        lab.send(SampleData.roundRobin(partition.topic(), 1, 10));
        Map<String, Object> config = lab.consumerSettings()
                .mode(mode)
                .group(lab.group("slow"))
                .with(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 5)
                .toMap();

        List<Long> read;
        List<Long> keptAfterCommit;
        try (var consumer = new KafkaConsumer<String, String>(config)) {
            consumer.subscribe(List.of(partition.topic()));
            read = Polling.offsets(Polling.nextBatch(() -> consumer.poll(TIMEOUT)));
            consumer.commitSync();
            // Once another topic has been emptied, the broker has also had its chance to delete what was just read.
            var other = new TopicPartition(lab.topic("other", 1), 0);
            lab.send(SampleData.roundRobin(other.topic(), 1, 1));
            expire(lab, consumer, other);
            keptAfterCommit = stored(consumer, partition);
            expire(lab, consumer, partition);
        }
        try (var restarted = new KafkaConsumer<String, String>(config)) {
            restarted.subscribe(List.of(partition.topic()));
            return new Result(
                    read, keptAfterCommit, Polling.offsets(Polling.toEnd(restarted, () -> restarted.poll(TIMEOUT))));
        }
    }

    private static List<Long> stored(KafkaConsumer<?, ?> consumer, TopicPartition partition) {
        long first = consumer.beginningOffsets(List.of(partition)).getOrDefault(partition, 0L);
        long end = consumer.endOffsets(List.of(partition)).getOrDefault(partition, 0L);
        return LongStream.range(first, end).boxed().toList();
    }

    private static void expire(Lab lab, KafkaConsumer<?, ?> consumer, TopicPartition partition) {
        var change = new AlterConfigOp(new ConfigEntry(TopicConfig.RETENTION_MS_CONFIG, "1"), AlterConfigOp.OpType.SET);
        var resource = new ConfigResource(ConfigResource.Type.TOPIC, partition.topic());
        Deadline.get(
                "retention.ms to change",
                lab.admin()
                        .incrementalAlterConfigs(Map.of(resource, List.of(change)))
                        .all());
        Deadline.until(
                "the broker to delete old records",
                () -> stored(consumer, partition).isEmpty());
    }

    /** The lists hold offsets. */
    public record Result(List<Long> read, List<Long> keptAfterCommit, List<Long> readAfterExpiry)
            implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.line(
                    "1. A group reads offsets %s and commits. The topic holds %s.",
                    Ranges.of(read), Ranges.of(keptAfterCommit));
            out.line("2. retention.ms goes from 7 days to 1 ms, and the broker empties the topic.");
            out.line("3. The group comes back, gets no error, and reads %d records.", readAfterExpiry.size());
            out.answer(
                    "Reading deleted %d records. Age deleted %d that the group had never read.",
                    read.stream()
                            .filter(offset -> !keptAfterCommit.contains(offset))
                            .count(),
                    keptAfterCommit.size() - read.size() - readAfterExpiry.size());
        }
    }
}
