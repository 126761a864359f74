package kafkalab.pool.internal.polling;

import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.LongSupplier;
import kafkalab.pool.internal.clients.ClientConfigs;

/**
 * Until when the member can be sure that its partitions are its own. For the poll thread.
 *
 * <p>A member that is cut off or frozen is evicted without being told. But the coordinator waits a session after each
 * heartbeat, so each answer is good for nearly that long.
 *
 * <p>The consumer only counts the answers, and "you are no member" is an answer too. So one counts here only after
 * another poll, which would have reported the loss. And a lease that has run out needs two: the first may be an old one
 * that was held up.
 */
final class Lease {
    // A KIP-848 member is not told its session, so it goes by the pace of the heartbeats, which the broker also sets.
    private static final long USUAL_GAP = Duration.ofSeconds(5).toNanos();
    private static final long SHORTEST = Duration.ofSeconds(1).toNanos();
    private static final long LONGEST = Duration.ofSeconds(30).toNanos();

    private final LongSupplier heartbeatAnswers;
    private final Optional<Duration> session;
    private final Duration maxPollInterval;
    private final LongSupplier clock;
    private final long[] gaps = {USUAL_GAP, USUAL_GAP, USUAL_GAP, USUAL_GAP, USUAL_GAP};
    private int nextGap;
    private long length;

    private long answers;
    private long lookedAt;
    private long lastAnswerSeenAt;

    /** Answers that the last look found, and a time before they came. */
    private long newAnswers;

    private long beforeNewAnswers;

    private long heardAt;
    private long polledAt;
    private boolean hasRunOut = true;
    private long answersSinceItRanOut;

    Lease(LongSupplier heartbeatAnswers, ClientConfigs client, LongSupplier clock) {
        long now = clock.getAsLong();
        this.heartbeatAnswers = heartbeatAnswers;
        this.session = client.sessionTimeout();
        this.maxPollInterval = client.maxPollInterval();
        this.clock = clock;
        length = length();
        lookedAt = now;
        lastAnswerSeenAt = now;
        polledAt = now;
        heardAt = now - length;
    }

    /** An assignment is word from the coordinator too. Returns the lease's end. */
    long assigned() {
        heardAt = lookedAt;
        polledAt = clock.getAsLong();
        hasRunOut = false;
        answersSinceItRanOut = 0;
        return end();
    }

    /** Call after each poll. Returns the lease's end. */
    long polled() {
        long now = clock.getAsLong();
        hasRunOut |= now - end() >= 0;
        polledAt = now;
        answersSinceItRanOut = hasRunOut ? answersSinceItRanOut + newAnswers : 0;
        if (newAnswers > 0 && (!hasRunOut || answersSinceItRanOut >= 2)) {
            heardAt = beforeNewAnswers;
            hasRunOut = now - heardAt >= length;
        }
        look(now);
        return end();
    }

    /** Call while a handover keeps the poll thread from polling. It keeps a lease alive, and never brings one back. */
    long waited() {
        long now = clock.getAsLong();
        hasRunOut |= now - end() >= 0;
        look(now);
        if (newAnswers > 0 && !hasRunOut) {
            heardAt = beforeNewAnswers;
        }
        return end();
    }

    private void look(long now) {
        long total = heartbeatAnswers.getAsLong();
        newAnswers = total - answers;
        answers = total;
        beforeNewAnswers = lookedAt;
        lookedAt = now;
        if (newAnswers > 0) {
            gaps[nextGap] = (now - lastAnswerSeenAt) / newAnswers;
            nextGap = (nextGap + 1) % gaps.length;
            lastAnswerSeenAt = now;
            length = length();
        }
    }

    /** A member that does not poll leaves its group, however well the heartbeats go. */
    private long end() {
        if (hasRunOut) {
            return heardAt;
        }
        long bySession = heardAt + length;
        long byPolling = polledAt + nearly(maxPollInterval);
        return bySession - byPolling < 0 ? bySession : byPolling;
    }

    private long length() {
        if (session.isPresent()) {
            return nearly(session.get());
        }
        // The second longest gap: one long one is an outage, and the short ones are a rebalance.
        long[] sorted = gaps.clone();
        Arrays.sort(sorted);
        return Math.max(SHORTEST, Math.min(2 * sorted[sorted.length - 2], LONGEST));
    }

    /** Leaves a tenth for the time that the answer was on its way. */
    private static long nearly(Duration limit) {
        return limit.toNanos() / 10 * 9;
    }
}
