package kafkalab.pool;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Decides which record runs next. Not thread-safe: {@link KeyScheduler}'s lock guards it.
 *
 * <p>Each key with work has a lane, which is in exactly one place: with a worker, among the retries, or in one of the
 * two ready queues. That is all that keeps a key in order, and choosing a record never scans the keys.
 */
final class KeyQueues<K, V> {
    /** One start in this many goes to a key that has not had a turn, so that busy keys cannot starve it. */
    static final int FRESH_KEY_TURN = 8;

    /** One key's records in offset order. The first is the one that is running, retrying or next. */
    static final class Lane<K, V> {
        private final @Nullable OrderingKey key;
        private final Deque<Task<K, V>> tasks = new ArrayDeque<>(2);
        private boolean running;
        private int attempts;
        private long retryAt;

        private Lane(@Nullable OrderingKey key) {
            this.key = key;
        }
    }

    /** A worker's hold on a key, for attempt {@code number} at {@code task}. */
    record Attempt<K, V>(Lane<K, V> lane, Task<K, V> task, int number) {}

    private final Map<OrderingKey, Lane<K, V>> lanes = new HashMap<>();
    private final Queue<Lane<K, V>> fresh = new ArrayDeque<>();

    /** Keys that have just had a turn and have more. They go first: the longest chain decides when all is done. */
    private final Queue<Lane<K, V>> backlogged = new ArrayDeque<>();

    private final Queue<Lane<K, V>> retries = new PriorityQueue<>((a, b) -> Long.signum(a.retryAt - b.retryAt));
    private int startsSinceFreshKey;

    void add(Task<K, V> task) {
        OrderingKey key = task.key();
        Lane<K, V> lane = key == null ? new Lane<>(null) : lanes.computeIfAbsent(key, Lane::new);
        if (lane.tasks.isEmpty()) {
            fresh.add(lane);
        }
        lane.tasks.addLast(task);
    }

    boolean hasReady() {
        return !fresh.isEmpty() || !backlogged.isEmpty();
    }

    /** Call only when {@link #hasReady()}. */
    Attempt<K, V> start() {
        boolean freshTurn = !fresh.isEmpty() && (backlogged.isEmpty() || ++startsSinceFreshKey >= FRESH_KEY_TURN);
        if (freshTurn) {
            startsSinceFreshKey = 0;
        }
        Lane<K, V> lane = freshTurn ? fresh.remove() : backlogged.remove();
        lane.running = true;
        return new Attempt<>(lane, lane.tasks.getFirst(), ++lane.attempts);
    }

    /** Lets the key move on to its next record. */
    void finish(Attempt<K, V> attempt) {
        Lane<K, V> lane = attempt.lane();
        lane.running = false;
        lane.attempts = 0;
        lane.tasks.removeFirst();
        if (!lane.tasks.isEmpty()) {
            backlogged.add(lane);
        } else if (lane.key != null) {
            lanes.remove(lane.key);
        }
    }

    /** Holds the key, with the same record first, until {@code retryAt}. */
    void retry(Attempt<K, V> attempt, long retryAt) {
        attempt.lane().running = false;
        attempt.lane().retryAt = retryAt;
        retries.add(attempt.lane());
    }

    void releaseDueRetries(long now) {
        while (!retries.isEmpty() && retries.element().retryAt - now <= 0) {
            backlogged.add(retries.remove());
        }
    }

    int retrying() {
        return retries.size();
    }

    /**
     * Drops the waiting records of ownerships that have ended. A running record keeps its lane, so if the partition
     * comes back, that key waits for it.
     */
    void withdrawEnded() {
        fresh.removeIf(this::dropIfEnded);
        backlogged.removeIf(this::dropIfEnded);
        retries.removeIf(this::dropIfEnded);
        for (Lane<K, V> lane : lanes.values()) {
            while (lane.running && lane.tasks.size() > 1 && lane.tasks.getLast().ownership().ended) {
                lane.tasks.removeLast();
            }
        }
    }

    /** A lane that is not running holds records of one ownership only. */
    private boolean dropIfEnded(Lane<K, V> lane) {
        boolean ended = lane.tasks.getFirst().ownership().ended;
        if (ended && lane.key != null) {
            lanes.remove(lane.key);
        }
        return ended;
    }
}
