package kafkalab.pool.solutions;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import kafkalab.pool.exercises.OwnPoolExercise.Job;
import kafkalab.pool.exercises.OwnPoolExercise.Pool;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** Only the poll thread touches the fields. A worker reports by completing a future. */
public class OwnPool implements Pool, ConsumerRebalanceListener {
    private static final int MOST_UNFINISHED = 200;

    private record InFlight(long offset, CompletableFuture<Void> work) {}

    /** One owned partition. */
    static final class Partition {
        /** In offset order, from the first unfinished record on. */
        final Deque<InFlight> inFlight = new ArrayDeque<>();

        final Map<String, CompletableFuture<Void>> lastOfKey = new HashMap<>();
        long nextToFetch;
    }

    final Map<TopicPartition, Partition> owned = new HashMap<>();
    Job job;
    private Map<TopicPartition, OffsetAndMetadata> sent = Map.of();

    @Override
    public void run(Job job) {
        this.job = job;
        Consumer<String, String> consumer = job.consumer();
        consumer.subscribe(List.of(job.topic()), this);
        while (!job.stopping()) {
            if (isFull()) {
                consumer.pause(consumer.assignment());
            } else {
                consumer.resume(consumer.assignment());
            }
            consumer.poll(Duration.ofMillis(20)).forEach(this::dispatch);
            Map<TopicPartition, OffsetAndMetadata> commits = commitsFor(owned.keySet());
            if (!commits.equals(sent)) {
                sent = commits;
                consumer.commitAsync(commits, this::onCommit);
            }
        }
    }

    /** A failed commit is not sent again as it was: the next turn commits whatever is true by then. */
    private void onCommit(Map<TopicPartition, OffsetAndMetadata> commits, Exception failure) {
        if (failure != null) {
            sent = Map.of();
        }
    }

    /** The queues also hold what has finished behind a stuck record. Counting that would stop every key. */
    boolean isFull() {
        return owned.values().stream()
                        .flatMap(partition -> partition.inFlight.stream())
                        .filter(record -> !succeeded(record.work()))
                        .count()
                >= MOST_UNFINISHED;
    }

    private void dispatch(ConsumerRecord<String, String> record) {
        TopicPartition id = new TopicPartition(record.topic(), record.partition());
        Partition partition = owned.computeIfAbsent(id, unused -> new Partition());
        var work = previousOf(record.key(), partition).thenRunAsync(() -> job.handle(record), job.workers());
        partition.lastOfKey.put(record.key(), work);
        partition.inFlight.addLast(new InFlight(record.offset(), work));
        partition.nextToFetch = record.offset() + 1;
    }

    CompletableFuture<Void> previousOf(String key, Partition partition) {
        return partition.lastOfKey.getOrDefault(key, CompletableFuture.completedFuture(null));
    }

    Map<TopicPartition, OffsetAndMetadata> commitsFor(Collection<TopicPartition> ids) {
        Map<TopicPartition, OffsetAndMetadata> commits = new HashMap<>();
        owned.forEach((id, partition) -> {
            if (ids.contains(id)) {
                commits.put(id, new OffsetAndMetadata(commitPoint(partition)));
            }
        });
        return commits;
    }

    /** Drops what is finished at the front, and returns the first offset that is not. */
    long commitPoint(Partition partition) {
        forgetIdleKeys(partition);
        while (!partition.inFlight.isEmpty()
                && succeeded(partition.inFlight.getFirst().work())) {
            partition.inFlight.removeFirst();
        }
        return partition.inFlight.isEmpty()
                ? partition.nextToFetch
                : partition.inFlight.getFirst().offset();
    }

    void forgetIdleKeys(Partition partition) {
        partition.lastOfKey.values().removeIf(OwnPool::succeeded);
    }

    private static boolean succeeded(CompletableFuture<Void> work) {
        return work.isDone() && !work.isCompletedExceptionally();
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {}

    /** With no marks in the commit, the only way to repeat nothing is to finish all that was fetched. */
    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        awaitWork(partitions);
        job.consumer().commitSync(commitsFor(partitions));
        owned.keySet().removeAll(partitions);
    }

    void awaitWork(Collection<TopicPartition> partitions) {
        owned.forEach((id, partition) -> {
            if (partitions.contains(id)) {
                partition.inFlight.forEach(record -> record.work().join());
            }
        });
    }

    /** Somebody else may own these already, so a commit could move that member back. */
    @Override
    public void onPartitionsLost(Collection<TopicPartition> partitions) {
        owned.keySet().removeAll(partitions);
    }
}
