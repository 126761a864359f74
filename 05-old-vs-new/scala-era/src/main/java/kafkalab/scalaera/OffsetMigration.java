package kafkalab.scalaera;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import kafkalab.scalaera.shared.Reply;
import kafkalab.support.history.Recorder;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

/** The releases of an application that moves its offsets from ZooKeeper to Kafka. The lesson chooses their order. */
@SuppressWarnings("deprecation")
record OffsetMigration(OldCluster cluster, String topic, String group) {
    private static Map<String, String> settings(String storage) {
        return switch (storage) {
            case "zookeeper" -> Map.of("offsets.storage", "zookeeper");
            case "dual" -> Map.of("offsets.storage", "kafka", "dual.commit.enabled", "true");
            case "kafka" -> Map.of("offsets.storage", "kafka", "dual.commit.enabled", "false");
            default -> throw new IllegalArgumentException("There is no offset storage \"" + storage + "\".");
        };
    }

    /** One release: it reads to the end of the topic, commits and stops. */
    Reply.Release release(String storage, Recorder member) {
        TopicPartition partition = new TopicPartition(topic, 0);
        Map<String, Object> config =
                Map.of("bootstrap.servers", cluster.address(), "group.id", group, "enable.auto.commit", false);
        try (var onlooker = new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer())) {
            long end = onlooker.endOffsets(List.of(partition)).getOrDefault(partition, 0L);
            List<Long> read = readAndCommit(settings(storage), end, member);
            OffsetAndMetadata inKafka = onlooker.committed(partition);
            return new Reply.Release(
                    read, cluster.znodes().offset(group, topic), inKafka == null ? null : inKafka.offset());
        }
    }

    private List<Long> readAndCommit(Map<String, String> settings, long end, Recorder member) {
        List<Long> read = new ArrayList<>();
        try (var consumer = HighLevelConsumer.connect(cluster.zooKeeper(), group, settings)) {
            consumer.recordRebalances(member);
            var records = consumer.streams(topic, 1).get(0).iterator();
            while (!read.contains(end - 1)) {
                long offset = records.next().offset();
                read.add(offset);
                member.processed(new ConsumerRecord<>(topic, 0, offset, null, null));
            }
            consumer.connector().commitOffsets(); // It tries once, and a commit that Kafka refuses throws nothing.
            member.committed(Map.of(new TopicPartition(topic, 0), new OffsetAndMetadata(end)));
        }
        member.onPartitionsRevoked(List.of(new TopicPartition(topic, 0))); // The old consumer stops with no call.
        return read;
    }
}
