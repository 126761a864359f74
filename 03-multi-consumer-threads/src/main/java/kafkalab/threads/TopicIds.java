package kafkalab.threads;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsOptions;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Notices when a topic is deleted and created again. A consumer goes by the name, and would read the new topic from its
 * position in the old one. Only the topic's id differs, and only an admin client tells it.
 *
 * <p>Each commit carries that id as a stamp in its metadata, so that the next owner can tell an old topic's offset.
 *
 * <p>One member's thread uses it. Any thread may call {@link #problem}.
 */
final class TopicIds implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(TopicIds.class);
    private static final int TIMEOUT_MS = 3_000;

    private final Map<String, Object> config;
    private final List<String> topics;

    /** The stamp that each topic had when it was first seen. */
    private final Map<String, String> stamps = new HashMap<>();

    private final Set<String> replaced = new TreeSet<>();
    private @Nullable Admin admin;
    private @Nullable String clusterId;
    private volatile @Nullable String problem;

    TopicIds(Map<String, Object> consumerConfig, List<String> topics) {
        this.config = new HashMap<>(consumerConfig);
        // An admin client refuses some values of this that a consumer takes.
        this.config.remove(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG);
        this.topics = topics;
    }

    /** Asks for the topics' ids. Throws {@link RetriableException} if the cluster does not answer. */
    void refresh() {
        if (clusterId == null) {
            clusterId = await(admin().describeCluster(new DescribeClusterOptions().timeoutMs(TIMEOUT_MS))
                    .clusterId());
        }
        List<String> missing = new ArrayList<>();
        var answers = admin().describeTopics(topics, new DescribeTopicsOptions().timeoutMs(TIMEOUT_MS));
        answers.topicNameValues().forEach((topic, answer) -> {
            try {
                String stamp = clusterId + "/" + await(answer).topicId();
                if (!stamp.equals(stamps.computeIfAbsent(topic, unseen -> stamp))) {
                    replaced.add(topic);
                }
            } catch (UnknownTopicOrPartitionException e) {
                missing.add(topic);
            }
        });
        report(missing.isEmpty() ? null : "Waiting for topics that do not exist: " + String.join(", ", missing));
    }

    boolean knows(TopicPartition partition) {
        return stamps.containsKey(partition.topic());
    }

    String stamp(TopicPartition partition) {
        return stamps.getOrDefault(partition.topic(), "");
    }

    boolean anyReplaced() {
        return !replaced.isEmpty();
    }

    /** The member cannot just start over: its consumer may hold records that it fetched from the old topic. */
    void requireNoneReplaced() {
        if (anyReplaced()) {
            throw new KafkaException(String.join(" and ", replaced)
                    + " was deleted and created again, so its old offsets mean nothing. Start again to read it.");
        }
    }

    /** Other commits are trusted: those with no stamp, and those that a mirror has translated from another cluster. */
    List<TopicPartition> withCommitsOfAnOlderTopic(String group, List<TopicPartition> partitions) {
        var wanted = Map.of(group, new ListConsumerGroupOffsetsSpec().topicPartitions(partitions));
        var commits = await(
                admin().listConsumerGroupOffsets(wanted, new ListConsumerGroupOffsetsOptions().timeoutMs(TIMEOUT_MS))
                        .partitionsToOffsetAndMetadata());
        return partitions.stream()
                .filter(partition -> {
                    OffsetAndMetadata commit = commits.get(partition);
                    return commit != null
                            && commit.metadata().startsWith(clusterId + "/")
                            && !commit.metadata().equals(stamp(partition));
                })
                .toList();
    }

    Optional<String> problem() {
        return Optional.ofNullable(problem);
    }

    private Admin admin() {
        if (admin == null) {
            admin = Admin.create(config);
        }
        return admin;
    }

    private <T> T await(Future<T> answer) {
        try {
            return answer.get();
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof TimeoutException) {
                report("No answer from the cluster at " + config.get(AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG));
            }
            throw e.getCause() instanceof KafkaException cause ? cause : new KafkaException(e.getCause());
        }
    }

    private void report(@Nullable String current) {
        if (current != null && !current.equals(problem)) {
            log.warn("{}", current);
        }
        problem = current;
    }

    @Override
    public void close() {
        if (admin != null) {
            admin.close(Duration.ZERO);
        }
    }
}
