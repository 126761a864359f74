package kafkalab.pool.internal.scheduling;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import kafkalab.pool.Ordering;
import kafkalab.pool.internal.offsets.PartitionProgress;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.kafka.common.TopicPartition;

/** Holds the queues against a model that keeps all tasks in one list, and scans it. */
class KeyQueuesTest {

    @Property(seed = "4", tries = 200)
    void exactlyTheFirstRecordOfEachFreeKeyMayStart(@ForAll long seed) {
        Run run = new Run(new Random(seed));
        for (int step = 0; step < 400; step++) {
            run.step();
            assertThat(run.queues.hasReady()).isEqualTo(!run.mayStart().isEmpty());
            assertThat(run.queues.retrying())
                    .isEqualTo(run.unfinished.stream()
                            .filter(task -> run.attempts.containsKey(task) && !run.isRunning(task))
                            .count());
        }
    }

    /** Ten hot keys would keep the one taker busy for ever. */
    @Example
    void hotKeysStarveNeitherANewKeyNorOneThatHasBegun() {
        Run run = new Run(new Random(4));
        KeyQueues<String, String> queues = new KeyQueues<>(64);
        Ownership owner = run.owners.get(0);
        IntStream.range(0, 1000).forEach(n -> queues.add(run.task(owner, 1 + n % 10)));
        List<Task<String, String>> cold = List.of(run.task(owner, 99), run.task(owner, 99));
        cold.forEach(queues::add);

        List<Task<String, String>> started = new ArrayList<>();
        while (started.size() < 2 * KeyQueues.ROUND) {
            Attempt<String, String> attempt = queues.start();
            started.add(attempt.task());
            queues.finish(attempt);
        }

        assertThat(started).containsAll(cold);
    }

    private static final class Run {
        final KeyQueues<String, String> queues = new KeyQueues<>(4);
        final Random random;
        final List<Ownership> owners = new ArrayList<>(List.of(own(0), own(1)));
        final List<Task<String, String>> unfinished = new ArrayList<>();
        final List<Attempt<String, String>> running = new ArrayList<>();
        final Map<Task<String, String>, Long> retryAt = new HashMap<>();
        final Map<Task<String, String>, Integer> attempts = new HashMap<>();
        long offset;
        long now = Long.MAX_VALUE - 20; // System.nanoTime() may overflow.

        Run(Random random) {
            this.random = random;
        }

        static Ownership own(int partition) {
            return new Ownership(new TopicPartition("t", partition));
        }

        void step() {
            int choice = random.nextInt(40);
            if (choice == 0) {
                handOverAndTakeBack(random.nextInt(2));
            } else if (choice < 12) {
                add(task(owners.get(random.nextInt(2)), random.nextInt(5)));
            } else if (choice < 24 && queues.hasReady()) {
                start();
            } else if (choice < 35 && !running.isEmpty()) {
                end(running.remove(random.nextInt(running.size())));
            } else {
                queues.releaseDueRetries(++now);
                retryAt.values().removeIf(due -> due - now <= 0);
            }
        }

        void add(Task<String, String> task) {
            unfinished.add(task);
            queues.add(task);
        }

        Task<String, String> task(Ownership owner, int key) {
            return new Task<>(
                    owner,
                    new PartitionProgress(null).add(offset++, 0, 1, 0),
                    OrderingKey.of(Ordering.KEY, owner.partition(), key == 0 ? null : new byte[] {(byte) key}, offset),
                    null,
                    null,
                    null);
        }

        void start() {
            boolean probes = !queues.hasUrgent() && random.nextInt(4) == 0;
            Attempt<String, String> attempt = probes ? queues.startProbe() : queues.start();
            assertThat(mayStart()).contains(attempt.task());
            assertThat(attempt.number()).isEqualTo(attempts.merge(attempt.task(), 1, Integer::sum));
            running.add(attempt);
        }

        void end(Attempt<String, String> attempt) {
            if (attempt.task().ownership().ended || random.nextInt(4) > 0) {
                queues.finish(attempt);
                unfinished.remove(attempt.task());
            } else {
                retryAt.put(attempt.task(), now + 1 + random.nextInt(9));
                queues.retry(attempt, retryAt.get(attempt.task()), random.nextInt(3) == 0);
            }
        }

        void handOverAndTakeBack(int partition) {
            owners.set(partition, own(partition)).ended = true;
            queues.withdrawEnded();
            unfinished.removeIf(task -> task.ownership().ended && !isRunning(task));
        }

        List<Task<String, String>> mayStart() {
            Set<OrderingKey> seen = new HashSet<>();
            return unfinished.stream()
                    .filter(task -> seen.add(task.key()))
                    .filter(task -> !isRunning(task) && !retryAt.containsKey(task))
                    .toList();
        }

        boolean isRunning(Task<String, String> task) {
            return running.stream().anyMatch(attempt -> attempt.task().slot() == task.slot());
        }
    }
}
