package kafkalab.pool.plain;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.StaleMemberEpochException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownMemberIdException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Polls, pauses each partition while a worker has its records, and commits what the workers report. Each record is
 * handled at least once, in its partition's order. The thread that calls {@link #run} owns the consumer and the maps.
 */
public class ConsumerThreadHandler<K, V> implements Runnable, ConsumerRebalanceListener {
    private static final Logger log = LoggerFactory.getLogger(ConsumerThreadHandler.class);
    private static final Duration COMMIT_INTERVAL = Duration.ofMillis(500);
    private static final Duration LEASE = Duration.ofSeconds(5); // Shorter than any usual session.
    private static final Duration BROKER_TIMEOUT = Duration.ofSeconds(3);
    private static final Duration DRAIN_TIMEOUT = Duration.ofSeconds(10);

    private final KafkaConsumer<K, V> consumer;
    private final Admin admin; // A consumer does not tell a topic's id.
    private final String topic;
    private final ExecutorService threads;
    private final ConsumerWorker.Work<K, V> work;
    /** The latest worker of each partition that this member owns. */
    private final Map<TopicPartition, ConsumerWorker<K, V>> workers = new HashMap<>();
    /** Kept after a revoke: if the partition comes back, its new worker must wait for the old one. */
    private final Map<TopicPartition, CompletableFuture<?>> runs = new HashMap<>();

    private String topicId = "";
    private long lastTry;
    private volatile long lastCommit = System.nanoTime();
    private volatile boolean stopping;

    /** The config names the group and the deserializers. When {@link #run} ends, it shuts the threads down. */
    public ConsumerThreadHandler(
            Map<String, ?> config, String topic, ExecutorService threads, ConsumerWorker.Work<K, V> work) {
        Map<String, Object> safe = new HashMap<>(config);
        require(safe, "enable.auto.commit", "false");
        require(safe, "isolation.level", "read_committed");
        safe.putIfAbsent("auto.offset.reset", "earliest"); // Or a new partition's first records are skipped.
        safe.putIfAbsent("allow.auto.create.topics", false);
        safe.putIfAbsent("fetch.max.wait.ms", 100); // A resumed partition may wait this long for its next fetch.
        this.consumer = new KafkaConsumer<>(safe);
        this.admin = Admin.create(safe);
        this.topic = topic;
        this.threads = threads;
        this.work = work;
    }

    private static void require(Map<String, Object> config, String name, String value) {
        if (!value.equals(String.valueOf(config.computeIfAbsent(name, absent -> value)))) {
            throw new ConfigException(name, config.get(name), "only " + value + " is safe here");
        }
    }

    @Override
    public void run() {
        try {
            while (!stopping && topicId.isEmpty()) {
                commit(workers); // Commits nothing yet, but learns the topic's id before any record is fetched.
            }
            consumer.subscribe(List.of(topic), this);
            while (!stopping) {
                handOut(poll());
                resumeFinished();
                if (System.nanoTime() - lastTry > COMMIT_INTERVAL.toNanos()) {
                    commit(workers);
                }
            }
        } finally {
            try {
                onPartitionsRevoked(List.copyOf(workers.keySet()));
            } finally {
                threads.shutdownNow();
                admin.close(Duration.ZERO);
                consumer.close(CloseOptions.timeout(BROKER_TIMEOUT));
            }
        }
    }

    /** Any thread may call this. {@link #run} then waits for the records in hand, commits, and leaves the group. */
    public void stop() {
        stopping = true;
    }

    private ConsumerRecords<K, V> poll() {
        try {
            return consumer.poll(Duration.ofMillis(20)); // Short, since a worker that finishes does not end the wait.
        } catch (UnknownMemberIdException | StaleMemberEpochException evicted) {
            return ConsumerRecords.empty(); // Under KIP-848, while it looks up a position. The next poll rejoins.
        }
    }

    private void handOut(ConsumerRecords<K, V> batch) {
        batch.nextOffsets().forEach((partition, end) -> {
            consumer.pause(List.of(partition));
            var worker = new ConsumerWorker<>(batch.records(partition), end, work, this::holdsLease);
            workers.put(partition, worker);
            var previous = runs.getOrDefault(partition, CompletableFuture.completedFuture(null));
            runs.put(partition, previous.thenRunAsync(worker, threads));
        });
    }

    private void resumeFinished() {
        var paused = consumer.paused();
        runs.forEach((partition, run) -> {
            if (run.isDone() && workers.containsKey(partition) && paused.contains(partition)) {
                run.join(); // Throws if an Error killed the worker, which ends the loop.
                consumer.resume(List.of(partition));
            }
        });
    }

    /** A member that is frozen or cut off does not hear of its eviction. But no commit of it succeeds. */
    private boolean holdsLease() {
        return System.nanoTime() - lastCommit < LEASE.toNanos();
    }

    private void commit(Map<TopicPartition, ConsumerWorker<K, V>> reporting) {
        lastTry = System.nanoTime();
        try {
            checkTopicId();
            Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
            reporting.forEach((partition, worker) -> offsets.put(partition, worker.commitPoint(topicId)));
            consumer.commitSync(offsets, BROKER_TIMEOUT);
            lastCommit = lastTry;
        } catch (RetriableException | RebalanceInProgressException | CommitFailedException e) {
            log.warn("Could not commit: {}", e.toString());
        }
    }

    /** A topic that is created again has a new id, and an offset of the old one would skip its first records. */
    private void checkTopicId() {
        var found = await(admin.describeTopics(List.of(topic)).allTopicNames()).values();
        String id = "topic-id:" + found.iterator().next().topicId();
        if (topicId.isEmpty()) { // Commits carry the id, in case one landed just after the topic was replaced.
            String group = consumer.groupMetadata().groupId();
            var commits = await(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata());
            commits.forEach((partition, commit) -> {
                String stored = commit != null && partition.topic().equals(topic) ? commit.metadata() : "";
                if (stored.startsWith("topic-id:") && !stored.equals(id)) {
                    throw new KafkaException("The commit of " + partition + " is from an older topic. Reset it.");
                }
            });
            topicId = id;
        } else if (!topicId.equals(id)) {
            throw new KafkaException("Topic " + topic + " was created again. Restart to read it from its start.");
        }
    }

    private <T> T await(Future<T> answer) {
        try {
            return answer.get(BROKER_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (java.util.concurrent.TimeoutException e) {
            throw new TimeoutException("No broker answered within " + BROKER_TIMEOUT.toSeconds() + " s");
        } catch (ExecutionException | InterruptedException e) {
            boolean late = e.getCause() instanceof TimeoutException;
            throw late ? new TimeoutException(e) : new KafkaException("Cannot look up topic " + topic, e);
        }
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {}

    /** The next owner cannot start until this returns, so there is time to finish the records in hand. */
    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        var leaving = new HashMap<>(workers);
        leaving.keySet().retainAll(partitions);
        forget(partitions);
        long deadline = System.nanoTime() + DRAIN_TIMEOUT.toNanos();
        leaving.values().forEach(worker -> worker.awaitStop(deadline));
        if (!leaving.isEmpty()) {
            commit(leaving);
        }
    }

    @Override
    public void onPartitionsLost(Collection<TopicPartition> partitions) {
        forget(partitions); // Another member may have them already, so it is too late to commit.
    }

    private void forget(Collection<TopicPartition> partitions) {
        partitions.stream().map(workers::remove).filter(Objects::nonNull).forEach(ConsumerWorker::stop);
    }
}
