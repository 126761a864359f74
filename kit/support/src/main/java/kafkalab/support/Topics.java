package kafkalab.support;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import kafkalab.support.cluster.Cluster;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** The topics of one {@link Lab}. */
public final class Topics {
    private final Cluster cluster;
    private final List<String> names = new CopyOnWriteArrayList<>();

    Topics(Cluster cluster) {
        this.cluster = cluster;
    }

    /** A unique name. The lab removes a topic of that name at the end, whoever creates it. */
    public String name(String hint) {
        String name = UniqueName.of(hint);
        names.add(name);
        return name;
    }

    /** Creates a topic whose name is, or starts with, one from {@link #name}, and waits until it is ready. */
    public String create(String name, int partitions, Map<String, String> settings) {
        NewTopic topic = new NewTopic(name, Optional.of(partitions), Optional.empty()).configs(settings);
        create(topic, partitions);
        return name;
    }

    /** Creates a topic with its replicas placed by hand: for each partition, broker ids with the leader first. */
    public String create(String name, Map<Integer, List<Integer>> replicas) {
        create(new NewTopic(name, replicas), replicas.size());
        return name;
    }

    private void create(NewTopic topic, int partitions) {
        String name = topic.name();
        if (names.stream().noneMatch(name::startsWith)) {
            throw new IllegalArgumentException("The topic name " + name + " does not come from Topics.name().");
        }
        if (!names.contains(name)) {
            names.add(name);
        }
        Deadline.get(
                "topic " + name + " to be created",
                cluster.admin().createTopics(List.of(topic)).all());
        awaitReady(name, partitions);
    }

    /** Waits until each partition has a leader that answers. Creation returns before that. */
    public void awaitReady(String topic, int partitions) {
        Deadline.until("the leaders of topic " + topic, () -> {
            try {
                endOffsets(topic, partitions);
                return true;
            } catch (UnknownTopicOrPartitionException notYet) {
                return false;
            }
        });
    }

    /** The offset that the next record of each partition will get. */
    public Map<TopicPartition, Long> endOffsets(String topic, int partitions) {
        Map<TopicPartition, OffsetSpec> request = new HashMap<>();
        partitions(topic, partitions).forEach(partition -> request.put(partition, OffsetSpec.latest()));
        Map<TopicPartition, Long> ends = new HashMap<>();
        Deadline.get(
                        "the end offsets of " + topic,
                        cluster.admin().listOffsets(request).all())
                .forEach((partition, end) -> ends.put(partition, end.offset()));
        return ends;
    }

    /** The same for all the partitions that the topic has. */
    public Map<TopicPartition, Long> endOffsets(String topic) {
        return endOffsets(
                topic,
                Deadline.get(
                        "a description of topic " + topic,
                        cluster.admin()
                                .describeTopics(List.of(topic))
                                .allTopicNames()
                                .thenApply(all -> requireNonNull(all.get(topic))
                                        .partitions()
                                        .size())));
    }

    public static List<TopicPartition> partitions(String topic, int count) {
        return IntStream.range(0, count)
                .mapToObj(partition -> new TopicPartition(topic, partition))
                .toList();
    }

    List<String> names() {
        return List.copyOf(names);
    }

    void removeAll() {
        cluster.admin().deleteTopics(names()).topicNameValues().forEach((name, removal) -> {
            try {
                Deadline.get("topic " + name + " to be deleted", removal);
            } catch (UnknownTopicOrPartitionException neverCreated) {
                // The name was handed out and not used.
            }
        });
    }
}
