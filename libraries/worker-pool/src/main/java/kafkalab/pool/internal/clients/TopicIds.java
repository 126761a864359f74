package kafkalab.pool.internal.clients;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.ClusterResource;
import org.apache.kafka.common.ClusterResourceListener;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/**
 * Knows which log each topic's name stands for. For the poll thread.
 *
 * <p>A topic that is deleted and created again keeps its name and gets a new id. The consumer does not tell: it reads
 * on in the new log from its old position, and commits by name. But it can fetch from the new log only after it has
 * updated its metadata, and of that it does tell. So an answer that was asked for after the last update holds for every
 * record that has been polled.
 */
public final class TopicIds implements AutoCloseable {
    private final TopicLookup lookup;
    private final List<String> topics;

    /** Counted on whichever thread of the consumer's reads the response. */
    private final AtomicInteger metadataUpdates = new AtomicInteger();

    private volatile int cluster;

    private @Nullable Question question;
    private List<TopicPartition> leaderless = List.of();
    private int partitions;
    private Map<String, Uuid> ids = Map.of();
    private int updatesBeforeAnswer = -1;
    private @Nullable Throwable problem;

    private record Question(CompletableFuture<Map<String, TopicDescription>> answer, int updates, long askedAt) {}

    public TopicIds(TopicLookup lookup, List<String> topics) {
        this.lookup = lookup;
        this.topics = topics;
    }

    /** Give this to the consumer as its key deserializer, which is how a listener gets in. */
    public final class Listener extends ByteArrayDeserializer implements ClusterResourceListener {
        @Override
        public void onUpdate(ClusterResource resource) {
            cluster = Objects.hashCode(resource.clusterId());
            metadataUpdates.incrementAndGet();
        }
    }

    /** Asks the cluster, unless a question is under way. */
    public void ask() {
        if (question == null) {
            int updates = metadataUpdates.get();
            question = new Question(lookup.describe(topics, false), updates, System.nanoTime());
        }
    }

    public boolean isAsking() {
        return question != null;
    }

    /** Returns whether a new answer has come. Does not wait. */
    public boolean takeAnswer() {
        return question != null && question.answer().isDone() && take(question);
    }

    /** Returns whether the cluster answered in time. */
    public boolean askAndWait() {
        question = null;
        ask();
        return take(requireNonNull(question));
    }

    private boolean take(Question asked) {
        question = null;
        try {
            Map<String, Uuid> found = new HashMap<>();
            Map<String, TopicDescription> answer = asked.answer().join();
            answer.forEach((name, topic) -> found.put(name, topic.topicId()));
            ids = found;
            partitions = answer.values().stream()
                    .mapToInt(topic -> topic.partitions().size())
                    .sum();
            leaderless =
                    answer.values().stream().flatMap(TopicIds::leaderlessOf).toList();
            updatesBeforeAnswer = asked.updates();
            problem = null;
            // One that lay here while the process stood still says nothing about now.
            return System.nanoTime() - asked.askedAt() < TopicLookup.TIMEOUT.toNanos();
        } catch (CompletionException e) {
            problem = e.getCause();
            return false;
        }
    }

    /** Whether the last answer holds for all that has been polled, and names the topics of these partitions. */
    public boolean coverAll(Set<TopicPartition> polled) {
        for (TopicPartition partition : polled) {
            if (!ids.containsKey(partition.topic())) {
                return false;
            }
        }
        return updatesBeforeAnswer == metadataUpdates.get();
    }

    /** Whether there is a reason to ask again. */
    public boolean areInDoubt() {
        return updatesBeforeAnswer != metadataUpdates.get()
                || problem != null
                || ids.size() < topics.size()
                || !leaderless.isEmpty();
    }

    /** Null if the topic did not exist at the last answer, or there has been none. */
    public @Nullable Uuid idOf(String topic) {
        return ids.get(topic);
    }

    /** The topics that did not exist at the last answer. */
    public List<String> missing() {
        return updatesBeforeAnswer < 0
                ? List.of()
                : topics.stream().filter(topic -> !ids.containsKey(topic)).toList();
    }

    /** How many partitions the topics had in all, at the last answer. */
    public int partitions() {
        return partitions;
    }

    public List<TopicPartition> leaderless() {
        return leaderless;
    }

    private static Stream<TopicPartition> leaderlessOf(TopicDescription topic) {
        return topic.partitions().stream()
                .filter(partition ->
                        partition.leader() == null || partition.leader().isEmpty())
                .map(partition -> new TopicPartition(topic.name(), partition.partition()));
    }

    /** A hash of the cluster's id. The consumer has learnt that before it is assigned anything. */
    public int cluster() {
        return cluster;
    }

    /** Why the last question got no answer. */
    public Optional<Throwable> problem() {
        return Optional.ofNullable(problem);
    }

    @Override
    public void close() {
        lookup.close();
    }
}
