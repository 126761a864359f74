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
 * three ready queues. That is all that keeps a key in order, and choosing a record never scans the keys.
 */
final class KeyQueues<K, V> {
    /** Each ready queue gets at least one start in this many, so no key starves. */
    static final int ROUND = 8;

    /** One key's records in offset order. The first is the one that is running, retrying or next. */
    static final class Lane<K, V> {
        private final @Nullable OrderingKey key;
        private final Deque<Task<K, V>> tasks = new ArrayDeque<>(2);
        private boolean isFresh = true;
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

    /** First: keys with more than one worker's share of all the records. They decide when all is done. */
    private final Queue<Lane<K, V>> hot = new ArrayDeque<>();

    /** Second: keys that have had a turn and have more. */
    private final Queue<Lane<K, V>> begun = new ArrayDeque<>();

    /** Last: new keys. One that turns hot leaves a dead entry here, which is dropped when it reaches the head. */
    private final Queue<Lane<K, V>> fresh = new ArrayDeque<>();

    private final Queue<Lane<K, V>> retries = new PriorityQueue<>((a, b) -> Long.signum(a.retryAt - b.retryAt));
    private final int workers;
    private int records;
    private int turn;

    KeyQueues(int workers) {
        this.workers = workers;
    }

    void add(Task<K, V> task) {
        OrderingKey key = task.key();
        Lane<K, V> lane = key == null ? new Lane<>(null) : lanes.computeIfAbsent(key, Lane::new);
        lane.tasks.addLast(task);
        records++;
        if (lane.tasks.size() == 1) {
            fresh.add(lane);
        } else if (lane.isFresh && isHot(lane)) {
            hot.add(lane);
            leaveFresh(lane);
        }
    }

    private boolean isHot(Lane<K, V> lane) {
        return (long) lane.tasks.size() * workers >= records;
    }

    private void leaveFresh(Lane<K, V> lane) {
        lane.isFresh = false;
        while (!fresh.isEmpty() && !fresh.element().isFresh) {
            fresh.remove();
        }
    }

    boolean hasReady() {
        return !hot.isEmpty() || !begun.isEmpty() || !fresh.isEmpty();
    }

    /** Call only when {@link #hasReady()}. */
    Attempt<K, V> start() {
        Lane<K, V> lane = nextQueue().remove();
        leaveFresh(lane);
        lane.running = true;
        return new Attempt<>(lane, lane.tasks.getFirst(), ++lane.attempts);
    }

    private Queue<Lane<K, V>> nextQueue() {
        turn = (turn + 1) % ROUND;
        Queue<Lane<K, V>> owed = turn == 0 ? fresh : turn == ROUND / 2 ? begun : hot;
        if (!owed.isEmpty()) {
            return owed;
        }
        return !hot.isEmpty() ? hot : !begun.isEmpty() ? begun : fresh;
    }

    /** Lets the key move on to its next record. */
    void finish(Attempt<K, V> attempt) {
        Lane<K, V> lane = attempt.lane();
        lane.running = false;
        lane.attempts = 0;
        lane.tasks.removeFirst();
        records--;
        if (!lane.tasks.isEmpty()) {
            (isHot(lane) ? hot : begun).add(lane);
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
            begun.add(retries.remove());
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
        fresh.removeIf(lane -> !lane.isFresh || dropIfEnded(lane));
        hot.removeIf(this::dropIfEnded);
        begun.removeIf(this::dropIfEnded);
        retries.removeIf(this::dropIfEnded);
        for (Lane<K, V> lane : lanes.values()) {
            while (lane.running && lane.tasks.size() > 1 && lane.tasks.getLast().ownership().ended) {
                lane.tasks.removeLast();
                records--;
            }
        }
    }

    /** A lane that is not running holds records of one ownership only. */
    private boolean dropIfEnded(Lane<K, V> lane) {
        if (!lane.tasks.getFirst().ownership().ended) {
            return false;
        }
        records -= lane.tasks.size();
        if (lane.key != null) {
            lanes.remove(lane.key);
        }
        return true;
    }
}
