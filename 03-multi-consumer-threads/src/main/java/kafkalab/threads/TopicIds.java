package kafkalab.threads;

import java.time.Duration;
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
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Notices when a topic is deleted and created again. A consumer goes by the name, and would read the new topic from its
 * position in the old one. Only the topic's id differs, and only an admin client tells it.
 *
 * <p>One member's thread uses it. Any thread may call {@link #problem}.
 */
final class TopicIds implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(TopicIds.class);
    private static final int TIMEOUT_MS = 3_000;

    private final Map<String, Object> config;
    private final List<String> topics;
    private final Map<String, Uuid> ids = new HashMap<>();
    private @Nullable Admin admin;
    private volatile @Nullable String problem;

    TopicIds(Map<String, Object> consumerConfig, List<String> topics) {
        this.config = new HashMap<>(consumerConfig);
        // An admin client refuses some values of this that a consumer takes.
        this.config.remove(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG);
        this.topics = topics;
    }

    /**
     * The topics whose ids have changed since the last call.
     *
     * @throws RetriableException if the cluster does not answer
     */
    Set<String> findReplaced() {
        if (admin == null) {
            admin = Admin.create(config);
        }
        Map<String, Uuid> now = new HashMap<>();
        admin.describeTopics(topics, new DescribeTopicsOptions().timeoutMs(TIMEOUT_MS))
                .topicNameValues()
                .forEach((topic, answer) -> idIn(answer).ifPresent(id -> now.put(topic, id)));

        List<String> missing =
                topics.stream().filter(topic -> !now.containsKey(topic)).toList();
        report(missing.isEmpty() ? null : "Waiting for topics that do not exist: " + String.join(", ", missing));

        Set<String> replaced = new TreeSet<>();
        now.forEach((topic, id) -> {
            Uuid before = ids.put(topic, id);
            if (before != null && !before.equals(id)) {
                replaced.add(topic);
            }
        });
        return replaced;
    }

    Optional<String> problem() {
        return Optional.ofNullable(problem);
    }

    private Optional<Uuid> idIn(Future<TopicDescription> answer) {
        try {
            return Optional.of(answer.get().topicId());
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof UnknownTopicOrPartitionException) {
                return Optional.empty();
            }
            if (e.getCause() instanceof RetriableException) {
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
