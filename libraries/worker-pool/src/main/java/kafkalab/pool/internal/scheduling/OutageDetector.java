package kafkalab.pool.internal.scheduling;

import java.time.Duration;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Tells an outage from bad records. Not thread-safe: {@link KeyScheduler}'s lock guards it.
 *
 * <p>A record that has failed is in doubt until a few records that started after it have succeeded: then the handler
 * works, and the fault may well be the record's own. Starts are compared and not ends, since calls that began before an
 * outage still succeed in it. An outage is suspected while two or more records are in doubt, and the latest news is the
 * failure of one that no later record has overtaken.
 */
final class OutageDetector {
    /** One success is too few: some records, such as tombstones, may not need what is down. */
    private static final int SUCCESSES_THAT_CLEAR = 3;

    /** Two bad records in a row are overtaken sooner than this, and slow nothing down. */
    private static final long GRACE = Duration.ofSeconds(1).toNanos();

    /** This many failures in a row need no grace. They can be very quick, and each is a call to something ill. */
    private static final int MANY = 16;

    private static final long SHORTEST_BETWEEN_PROBES = Duration.ofMillis(1).toNanos();
    private static final long LONGEST_BETWEEN_PROBES = Duration.ofSeconds(1).toNanos();

    private static final class Doubt {
        final Ownership ownership;
        int successesToGo = SUCCESSES_THAT_CLEAR;

        Doubt(Ownership ownership) {
            this.ownership = ownership;
        }
    }

    /** By the start of the record's first attempt. */
    private final NavigableMap<Long, Doubt> doubts = new TreeMap<>();

    private long newestSuccess = -1;

    /** Failures since the last success, of records that none has overtaken. */
    private int failuresInARow;

    private long suspectedAt;
    private long lastProbeAt;

    void succeeded(Attempt<?, ?> attempt) {
        newestSuccess = Math.max(newestSuccess, attempt.start());
        failuresInARow = 0;
        if (!doubts.isEmpty()) {
            doubts.remove(attempt.lane().firstStart);
            doubts.headMap(attempt.start()).values().removeIf(doubt -> --doubt.successesToGo == 0);
        }
    }

    void failed(Attempt<?, ?> attempt, long now) {
        boolean suspected = suspects();
        long firstStart = attempt.lane().firstStart;
        if (firstStart > newestSuccess) {
            failuresInARow++;
        }
        if (firstStart > newestSuccess || attempt.number() == 1) {
            doubts.putIfAbsent(firstStart, new Doubt(attempt.task().ownership()));
        }
        if (!suspected) {
            suspectedAt = now;
            lastProbeAt = now;
        }
    }

    /** A dead letter that nothing has overtaken stays until something does, so that the next failure is not alone. */
    void gaveUp(Attempt<?, ?> attempt) {
        long firstStart = attempt.lane().firstStart;
        Doubt doubt = doubts.get(firstStart);
        if (doubt != null && firstStart > newestSuccess) {
            doubt.successesToGo = 1;
        } else {
            doubts.remove(firstStart);
        }
    }

    /** If their partition comes back, these records are fetched and counted again. */
    void forgetEndedOwnerships() {
        doubts.values().removeIf(doubt -> doubt.ownership.hasEnded());
        if (doubts.higherKey(newestSuccess) == null) {
            failuresInARow = 0;
        }
    }

    /** While this holds, no failure proves anything about its record. */
    boolean suspects() {
        return failuresInARow > 0 && doubts.size() >= 2;
    }

    boolean isOutage(long now) {
        return suspects() && now - suspectedAt >= GRACE;
    }

    boolean allowsOnlyProbes(long now) {
        return (failuresInARow >= MANY && suspects()) || isOutage(now);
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
