package kafkalab.pool.internal.scheduling;

import java.time.Duration;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Tells an outage from bad records. Not thread-safe: {@link KeyScheduler}'s lock guards it.
 *
 * <p>A failure is explained once a record that started later has succeeded: the handler works, so the fault may well be
 * the record's own. One unexplained failure could be either. Two or more are taken for an outage, until a success
 * explains them. Starts are compared and not ends, since calls that began before an outage still succeed in it.
 */
final class OutageDetector {
    /** Two bad records in a row are explained sooner than this, and slow nothing down. */
    private static final long GRACE = Duration.ofSeconds(1).toNanos();

    /** This many in a row need no grace. Failures can be very quick, and each is a call to something that is ill. */
    private static final int MANY = 16;

    private static final long SHORTEST_BETWEEN_PROBES = Duration.ofMillis(1).toNanos();
    private static final long LONGEST_BETWEEN_PROBES = Duration.ofSeconds(1).toNanos();

    /** By the start of their first attempt. One that has become a dead letter stays, so the next is not alone. */
    private final NavigableMap<Long, Ownership> unexplained = new TreeMap<>();

    private long newestSuccess = -1;
    private long suspectedAt;
    private long lastProbeAt;

    void succeeded(long start) {
        newestSuccess = Math.max(newestSuccess, start);
        if (!unexplained.isEmpty()) {
            unexplained.headMap(start, true).clear();
        }
    }

    void failed(long firstStart, Ownership ownership, long now) {
        if (firstStart > newestSuccess && unexplained.put(firstStart, ownership) == null && unexplained.size() == 2) {
            suspectedAt = now;
            lastProbeAt = now;
        }
    }

    /** If their partition comes back, these records are fetched and counted again. */
    void forgetEndedOwnerships() {
        unexplained.values().removeIf(Ownership::hasEnded);
    }

    /** While this holds, no failure proves anything about its record. */
    boolean suspects() {
        return unexplained.size() >= 2;
    }

    boolean isOutage(long now) {
        return suspects() && now - suspectedAt >= GRACE;
    }

    boolean allowsOnlyProbes(long now) {
        return unexplained.size() >= MANY || isOutage(now);
    }

    /** Each pause is as long as the trouble before it, so a run of bad records is soon passed. */
    boolean probeIsDue(long now) {
        long pause = Math.max(SHORTEST_BETWEEN_PROBES, lastProbeAt - suspectedAt);
        return now - lastProbeAt >= Math.min(pause, LONGEST_BETWEEN_PROBES);
    }

    void probed(long now) {
        lastProbeAt = now;
    }
}
