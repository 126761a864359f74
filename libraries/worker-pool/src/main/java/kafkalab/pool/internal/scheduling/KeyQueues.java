package kafkalab.pool.internal.scheduling;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Decides which record runs next. Not thread-safe: {@link KeyScheduler}'s lock guards it.
 *
 * <p>Each key with work has a lane, which is in exactly one place: with a worker, among the retries, or in one of the
 * ready queues. That is all that keeps a key in order, and choosing a record never scans the keys.
 */
final class KeyQueues<K, V> {
    /** Each ready queue gets at least one start in this many, so no key starves. */
    static final int ROUND = 8;

    private final Map<OrderingKey, Lane<K, V>> lanes = new HashMap<>();

    /** First: keys with more than one worker's share of all the records. They decide when all is done. */
    private final Queue<Lane<K, V>> hot = new ArrayDeque<>();

    /** Second: keys that have had a turn and have more. */
    private final Queue<Lane<K, V>> begun = new ArrayDeque<>();

    /** Last: new keys. One that turns hot leaves a dead entry here, which is dropped when it reaches the head. */
    private final Queue<Lane<K, V>> fresh = new ArrayDeque<>();

    /** Ahead of all those: retries that are due, and that even an outage does not hold back. */
    private final Queue<Lane<K, V>> urgent = new ArrayDeque<>();

    private final Queue<Lane<K, V>> retries = new PriorityQueue<>((a, b) -> Long.signum(a.retryAt - b.retryAt));
    private final int workers;
    private final SplittableRandom random = new SplittableRandom(0);
    private int records;
    private int turn;
    private int releasedRetries;
    private long starts;

    KeyQueues(int workers) {
        this.workers = workers;
    }

    void add(Task<K, V> task) {
        Lane<K, V> lane = lanes.computeIfAbsent(task.key(), Lane::new);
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
        return !hot.isEmpty() || !begun.isEmpty() || !fresh.isEmpty() || hasUrgent();
    }

    boolean hasUrgent() {
        return !urgent.isEmpty();
    }

    /** Call only when {@link #hasReady()}. */
    Attempt<K, V> start() {
        return start((hasUrgent() ? urgent : nextQueue()).remove(), false);
    }

    /**
     * Starts any ready record, and if there is one, a record that has not failed yet. Taking them in order could take
     * hours to get past a long run of bad ones. Call only when {@link #hasReady()}, and not {@link #hasUrgent()}.
     */
    Attempt<K, V> startProbe() {
        fresh.removeIf(lane -> !lane.isFresh);
        List<Lane<K, V>> ready =
                Stream.of(hot, begun, fresh).flatMap(Queue::stream).toList();
        List<Lane<K, V>> untried =
                ready.stream().filter(lane -> lane.attempts == 0).toList();
        List<Lane<K, V>> candidates = untried.isEmpty() ? ready : untried;
        Lane<K, V> lane = candidates.get(random.nextInt(candidates.size()));
        List.of(hot, begun, fresh).forEach(queue -> queue.remove(lane));
        return start(lane, true);
    }

    private Attempt<K, V> start(Lane<K, V> lane, boolean isProbe) {
        leaveFresh(lane);
        lane.running = true;
        starts++;
        if (lane.attempts++ == 0) {
            lane.firstStart = starts;
        } else {
            releasedRetries--;
        }
        return new Attempt<>(lane, lane.tasks.getFirst(), lane.attempts, starts, isProbe);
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
        lane.strikes = 0;
        lane.tasks.removeFirst();
        records--;
        if (!lane.tasks.isEmpty()) {
            (isHot(lane) ? hot : begun).add(lane);
        } else {
            lanes.remove(lane.key);
        }
    }

    /** Holds the key, with the same record first, until {@code retryAt}. */
    void retry(Attempt<K, V> attempt, long retryAt, boolean evenInOutage) {
        attempt.lane().running = false;
        attempt.lane().retryAt = retryAt;
        attempt.lane().retriesInOutage = evenInOutage;
        retries.add(attempt.lane());
    }

    void releaseDueRetries(long now) {
        while (!retries.isEmpty() && retries.element().retryAt - now <= 0) {
            Lane<K, V> lane = retries.remove();
            releasedRetries++;
            (lane.retriesInOutage ? urgent : begun).add(lane);
        }
    }

    /** Records that have failed and are not running: in their back-off, or past it and waiting for their turn. */
    int retrying() {
        return retries.size() + releasedRetries;
    }

    /**
     * Drops the waiting records of ownerships that have ended. A running record keeps its lane, so if the partition
     * comes back, that key waits for it.
     */
    void withdrawEnded() {
        fresh.removeIf(lane -> !lane.isFresh || dropIfEnded(lane));
        hot.removeIf(this::dropIfEnded);
        begun.removeIf(this::dropIfEnded);
        urgent.removeIf(this::dropIfEnded);
        retries.removeIf(this::dropIfEnded);
        releasedRetries = urgent.size()
                + (int) begun.stream().filter(lane -> lane.attempts > 0).count();
        for (Lane<K, V> lane : lanes.values()) {
            while (lane.running
                    && lane.tasks.size() > 1
                    && lane.tasks.getLast().ownership().hasEnded()) {
                lane.tasks.removeLast();
                records--;
            }
        }
    }

    /** A lane that is not running holds records of one ownership only. */
    private boolean dropIfEnded(Lane<K, V> lane) {
        if (!lane.tasks.getFirst().ownership().hasEnded()) {
            return false;
        }
        records -= lane.tasks.size();
        lanes.remove(lane.key);
        return true;
    }
}
