package kafkalab.pool.solutions;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import kafkalab.pool.exercises.CommitPointExercise.Progress;
import kafkalab.pool.exercises.OwnPoolExercise.Job;
import kafkalab.pool.exercises.OwnPoolExercise.Pool;
import kafkalab.support.exercise.AlsoRight;
import kafkalab.support.exercise.Wrong;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;

public class OwnPoolAnswers {
    @Wrong("of the same key")
    public static class IgnoresKeys extends OwnPool {
        @Override
        CompletableFuture<Void> previousOf(String key, Partition partition) {
            return CompletableFuture.completedFuture(null);
        }
    }

    @Wrong("A commit passed an unfinished record")
    public static class CommitsWhatItFetched extends OwnPool {
        @Override
        long commitPoint(Partition partition) {
            return Math.max(super.commitPoint(partition), partition.nextToFetch);
        }
    }

    @Wrong("but your pool has fetched")
    public static class NeverPauses extends OwnPool {
        @Override
        boolean isFull() {
            return false;
        }
    }

    @Wrong("yet it stays paused")
    public static class CountsFinishedRecordsToo extends OwnPool {
        @Override
        boolean isFull() {
            return owned.values().stream().anyMatch(partition -> partition.inFlight.size() >= 200);
        }
    }

    @Wrong("was still running")
    public static class DoesNotWaitOnRevoke extends OwnPool {
        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
            if (job.stopping()) {
                super.onPartitionsRevoked(partitions);
            } else {
                onPartitionsLost(partitions);
            }
        }
    }

    @Wrong("records ran twice")
    public static class CommitsOnlyWhenItStops extends OwnPool {
        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
            if (job.stopping()) {
                super.onPartitionsRevoked(partitions);
            } else {
                awaitWork(partitions);
                onPartitionsLost(partitions);
            }
        }
    }

    @Wrong("committed a partition that it had lost")
    public static class TakesLostForRevoked extends OwnPool {
        /** What the interface does for a listener that leaves this method out. */
        @Override
        public void onPartitionsLost(Collection<TopicPartition> partitions) {
            onPartitionsRevoked(partitions);
        }
    }

    @Wrong("still holds 400 of their keys")
    public static class KeepsEveryKey extends OwnPool {
        @Override
        void forgetIdleKeys(Partition partition) {}
    }

    /** No futures: workers report to a queue, and the poll thread starts each key's next record. */
    @AlsoRight
    public static class ReportsToAQueue implements Pool, ConsumerRebalanceListener {
        private final Map<String, Queue<ConsumerRecord<String, String>>> byKey = new HashMap<>();
        private final BlockingQueue<ConsumerRecord<String, String>> reports = new LinkedBlockingQueue<>();
        private Progress progress = new CommitPoint();
        private int unfinished;
        private Job job;

        @Override
        public void run(Job job) throws InterruptedException {
            this.job = job;
            job.consumer().subscribe(List.of(job.topic()), this);
            while (!job.stopping()) {
                job.consumer().resume(job.consumer().paused());
                job.consumer().pause(unfinished >= 200 ? job.consumer().assignment() : Set.of());
                job.consumer().poll(Duration.ofMillis(5)).forEach(this::enqueue);
                while (!reports.isEmpty()) {
                    takeReport();
                }
                commit();
            }
        }

        private void enqueue(ConsumerRecord<String, String> record) {
            progress.fetched(new TopicPartition(record.topic(), record.partition()), record.offset());
            unfinished++;
            var queue = byKey.computeIfAbsent(record.key(), key -> new ArrayDeque<>());
            queue.add(record);
            if (queue.size() == 1) {
                start(record);
            }
        }

        private void start(ConsumerRecord<String, String> record) {
            job.workers().execute(() -> {
                job.handle(record);
                reports.add(record);
            });
        }

        private void takeReport() throws InterruptedException {
            ConsumerRecord<String, String> record = reports.take();
            progress.finished(new TopicPartition(record.topic(), record.partition()), record.offset());
            unfinished--;
            var queue = byKey.get(record.key());
            queue.remove();
            if (queue.isEmpty()) {
                byKey.remove(record.key());
            } else {
                start(queue.element());
            }
        }

        private void commit() {
            Map<TopicPartition, OffsetAndMetadata> commits = new HashMap<>();
            progress.toCommit().forEach((partition, offset) -> commits.put(partition, new OffsetAndMetadata(offset)));
            job.consumer().commitSync(commits);
        }

        @Override
        public void onPartitionsAssigned(Collection<TopicPartition> partitions) {}

        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
            finishAll();
            commit();
            progress = new CommitPoint();
        }

        @Override
        public void onPartitionsLost(Collection<TopicPartition> partitions) {
            finishAll();
            progress = new CommitPoint();
        }

        private void finishAll() {
            try {
                while (unfinished > 0) {
                    takeReport();
                }
            } catch (InterruptedException e) {
                throw new InterruptException(e);
            }
        }
    }
}
