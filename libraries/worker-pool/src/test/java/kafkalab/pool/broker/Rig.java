package kafkalab.pool.broker;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import kafkalab.pool.ConsumerThreadHandler;
import kafkalab.pool.PoolBuilder;
import kafkalab.pool.RecordHandler;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.SampleData;
import kafkalab.support.history.Event;
import kafkalab.support.history.History;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** A new topic, a new group, and a history of what the group's members do. */
record Rig(Lab lab, GroupMode mode, String topic, int partitions, String group, History history) {
    /** The pool's default is 1 s, and auto-commit's is 5 s. */
    private static final Duration COMMIT_INTERVAL = Duration.ofMillis(50);

    static Rig of(Lab lab, GroupMode mode, String name, int partitions) {
        History history = lab.history(name + ", " + mode);
        return new Rig(lab, mode, lab.topic(name, partitions), partitions, lab.group(name), history);
    }

    /** Sends records whose keys repeat after {@code keys} of them. */
    void send(int keys, int records) {
        lab.send(SampleData.keyed(topic, keys, records), history);
    }

    Map<String, Object> config(String member) {
        Map<String, Object> config = lab.connection();
        config.put(ConsumerConfig.GROUP_ID_CONFIG, group);
        // Closing waits for the fetch that is under way. Kafka's default is 500 ms, and the pool's is 100.
        config.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 50);
        config.putAll(mode.settings());
        config.putAll(history.member(member).commitRecording());
        return config;
    }

    PoolBuilder<String, String> pool(String member) {
        return pool(member, config(member), new StringDeserializer());
    }

    PoolBuilder<String, String> pool(String member, Map<String, Object> config, Deserializer<String> values) {
        return ConsumerThreadHandler.builder(config, new StringDeserializer(), values)
                .topics(topic)
                .commitInterval(COMMIT_INTERVAL)
                .rebalanceListener(history.member(member));
    }

    RecordHandler<String, String> recorded(String member, Consumer<ConsumerRecord<String, String>> work) {
        return record -> history.member(member).process(record, () -> work.accept(record));
    }

    TopicPartition firstPartition() {
        return new TopicPartition(topic, 0);
    }

    /** The first partition's commit as the broker has it, with its metadata. No commit reads as offset 0. */
    OffsetAndMetadata commit() {
        var commits = lab.admin().listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata();
        OffsetAndMetadata commit =
                Deadline.get("the commits of " + group, commits).get(firstPartition());
        return commit == null ? new OffsetAndMetadata(0) : commit;
    }

    /** The offsets of one member's events of a kind, in order of time. */
    List<Long> offsets(String member, Event.Kind kind) {
        return history.events(kind).stream()
                .filter(event -> event.member().equals(member))
                .map(Event::offset)
                .toList();
    }

    void awaitFinished(int records) {
        Deadline.until(records + " records to finish", () -> history.finishedRecords() >= records);
    }

    /** Waits until the member has heard that the broker took this commit. */
    void awaitCommit(String member, long offset) {
        Deadline.until(
                "a commit of " + offset,
                () -> offsets(member, Event.Kind.COMMITTED).contains(offset));
    }

    void awaitAllCommitted() {
        Map<TopicPartition, Long> ends = lab.topics().endOffsets(topic, partitions);
        Deadline.until(
                "every record to be committed",
                () -> lab.groups().committed(group).equals(ends));
    }

    void awaitMembers(int members) {
        lab.groups().awaitSettled(group, members, partitions);
    }

    void setCommit(OffsetAndMetadata commit) {
        Deadline.get(
                "the commit",
                lab.admin()
                        .alterConsumerGroupOffsets(group, Map.of(firstPartition(), commit))
                        .all());
    }

    void deleteAndCreateTopic() {
        lab.requireLogDeletion();
        Deadline.get("the deletion", lab.admin().deleteTopics(List.of(topic)).all());
        // The controller has answered, but the broker may still be serving the old log.
        Deadline.until(
                "the topic to go",
                () -> !Deadline.get("the topics", lab.admin().listTopics().names())
                        .contains(topic));
        Deadline.until("its commits to go", () -> lab.groups().committed(group).isEmpty());
        lab.topics().create(topic, partitions, Map.of());
    }

    /** Sends with a producer that compresses, and takes large records and batches. */
    void sendCompressed(Stream<ProducerRecord<String, String>> records) {
        Map<String, Object> config = lab.connection();
        config.putAll(Map.of("compression.type", "zstd", "max.request.size", 8 << 20, "retry.backoff.ms", 10));
        try (var producer = new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
            records.map(producer::send).toList().forEach(sent -> Deadline.get("a send", sent));
        }
    }

    void awaitEmptyGroup() {
        lab.groups().awaitEmpty(group);
    }
}
