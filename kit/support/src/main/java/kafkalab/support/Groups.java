package kafkalab.support;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import kafkalab.support.cluster.Cluster;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.AlterConfigOp.OpType;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.GroupNotEmptyException;

/** The groups of one {@link Lab}, as the broker sees them. */
public final class Groups {
    private final Cluster cluster;
    private final Topics topics;
    private final List<String> names = new CopyOnWriteArrayList<>();
    private final Map<String, Map<String, String>> configured = new ConcurrentHashMap<>();

    Groups(Cluster cluster, Topics topics) {
        this.topics = topics;
        this.cluster = cluster;
    }

    String name(String hint) {
        String name = UniqueName.of(hint);
        names.add(name);
        return name;
    }

    /** The group's committed offsets. A partition with no commit is absent. */
    public Map<TopicPartition, Long> committed(String group) {
        Map<TopicPartition, Long> offsets = new HashMap<>();
        commits(group).forEach((partition, commit) -> offsets.put(partition, commit.offset()));
        return offsets;
    }

    /** One partition's commit, with its metadata. No commit reads as offset 0. */
    public OffsetAndMetadata commit(String group, TopicPartition partition) {
        return commits(group).getOrDefault(partition, new OffsetAndMetadata(0));
    }

    private Map<TopicPartition, OffsetAndMetadata> commits(String group) {
        Map<TopicPartition, OffsetAndMetadata> commits = new HashMap<>(Deadline.get(
                "the offsets of group " + group,
                cluster.admin().listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata()));
        commits.values().removeIf(Objects::isNull);
        return commits;
    }

    /** Waits until the group has committed the end of each partition that has records now. */
    public void awaitAllCommitted(String group, String topic) {
        Map<TopicPartition, Long> ends = topics.endOffsets(topic);
        ends.values().removeIf(end -> end == 0);
        Deadline.until(
                "group " + group + " to commit every record of " + topic,
                () -> committed(group).entrySet().containsAll(ends.entrySet()));
    }

    /** Removes every member, as the end of its session would. It spares an experiment the wait after a kill. */
    public void removeMembers(String group) {
        Deadline.get("the members of group " + group + " to be removed", startRemovingMembers(group));
    }

    private KafkaFuture<Void> startRemovingMembers(String group) {
        return cluster.admin()
                .removeMembersFromConsumerGroup(group, new RemoveMembersFromConsumerGroupOptions())
                .all();
    }

    public ConsumerGroupDescription describe(String group) {
        return Deadline.get(
                "a description of group " + group,
                cluster.admin().describeConsumerGroups(List.of(group)).all().thenApply(all -> all.get(group)));
    }

    /**
     * Whether the group is stable, with this many members who between them own this many partitions, each once. That
     * is the broker's view: a member learns its share in a later poll.
     */
    public boolean isSettled(String group, int members, int partitions) {
        try {
            ConsumerGroupDescription description = describe(group);
            List<TopicPartition> owned = description.members().stream()
                    .flatMap(member -> member.assignment().topicPartitions().stream())
                    .toList();
            return description.groupState() == GroupState.STABLE
                    && description.members().size() == members
                    && owned.size() == partitions
                    && owned.stream().distinct().count() == partitions;
        } catch (GroupIdNotFoundException notYet) {
            return false;
        }
    }

    /** Waits for {@link #isSettled}. The members must be polling on other threads. */
    public void awaitSettled(String group, int members, int partitions) {
        Deadline.until(
                members + " members of group " + group + " to share " + partitions + " partitions",
                () -> isSettled(group, members, partitions));
    }

    public void awaitEmpty(String group) {
        Deadline.until(
                "group " + group + " to empty", () -> describe(group).members().isEmpty());
    }

    /** Gives one of the lab's groups settings on the broker, such as {@code consumer.session.timeout.ms}. */
    public void configure(String group, Map<String, String> settings) {
        settings.forEach(configured.computeIfAbsent(group, unused -> new ConcurrentHashMap<>())::put);
        alter(group, settings, OpType.SET);
        Deadline.until("the settings of group " + group + " to take effect", () -> has(group, settings));
    }

    private boolean has(String group, Map<String, String> settings) {
        return Deadline.get(
                        "the settings of group " + group,
                        cluster.admin()
                                .describeConfigs(List.of(resource(group)))
                                .all())
                .values()
                .stream()
                .allMatch(config -> settings.entrySet().stream()
                        .allMatch(wanted -> wanted.getValue()
                                .equals(config.get(wanted.getKey()).value())));
    }

    private void alter(String group, Map<String, String> settings, OpType operation) {
        Collection<AlterConfigOp> changes = settings.entrySet().stream()
                .map(each -> new AlterConfigOp(new ConfigEntry(each.getKey(), each.getValue()), operation))
                .toList();
        Deadline.get(
                "the settings of group " + group + " to change",
                cluster.admin()
                        .incrementalAlterConfigs(Map.of(resource(group), changes))
                        .all());
    }

    private static ConfigResource resource(String group) {
        return new ConfigResource(ConfigResource.Type.GROUP, group);
    }

    List<String> names() {
        return List.copyOf(names);
    }

    void removeAll() {
        configured.forEach((group, settings) -> alter(group, settings, OpType.DELETE));
        names.forEach(group -> Deadline.until("group " + group + " to empty", () -> tryToRemove(group)));
    }

    private boolean tryToRemove(String group) {
        try {
            Deadline.get(
                    "group " + group + " to be deleted",
                    cluster.admin().deleteConsumerGroups(List.of(group)).all());
            return true;
        } catch (GroupIdNotFoundException neverUsed) {
            return true;
        } catch (GroupNotEmptyException e) {
            // A static or killed member stays until its session ends. The next try shows whether this removed it.
            var unused = Deadline.get(
                    "the members of group " + group + " to be removed",
                    startRemovingMembers(group)
                            .toCompletionStage()
                            .handle((done, failure) -> failure == null)
                            .toCompletableFuture());
            return false;
        }
    }
}
