package kafkalab.pool.internal.workers;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.concurrent.atomic.LongAdder;
import kafkalab.pool.FailureAction;
import kafkalab.pool.FailurePolicy;
import kafkalab.pool.RecordFailedException;
import kafkalab.pool.internal.clients.DeadLetters;
import kafkalab.pool.internal.scheduling.Attempt;
import kafkalab.pool.internal.scheduling.KeyScheduler;
import kafkalab.pool.internal.scheduling.Task;
import kafkalab.pool.internal.workers.Undecodable.Fault;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Turns a failed attempt into a retry, a dead letter or a stop. Thread-safe.
 *
 * <p>A dead letter needs evidence that the fault is the record's own: the user's policy says so, or the record fails
 * while others do not. Without that it is retried, for as long as it takes.
 */
public final class Recovery<K, V> {
    private static final Logger log = LoggerFactory.getLogger(Recovery.class);

    private final KeyScheduler<K, V> scheduler;
    private final FailurePolicy<K, V> policy;
    private final RetryPolicy retries;
    private final @Nullable DeadLetters deadLetters;
    private final LogLimit retryLog = new LogLimit(log, 5);
    private final LogLimit deadLetterLog = new LogLimit(log, 20);
    private final LongAdder failures = new LongAdder();
    private final LongAdder lettersWritten = new LongAdder();
    private volatile String lastFailure = "";

    public Recovery(
            KeyScheduler<K, V> scheduler,
            FailurePolicy<K, V> policy,
            RetryPolicy retries,
            @Nullable DeadLetters deadLetters) {
        this.scheduler = scheduler;
        this.policy = policy;
        this.retries = retries;
        this.deadLetters = deadLetters;
    }

    /** Ends the attempt. {@code record} is null if it could not be decoded. */
    void recover(Attempt<K, V> attempt, @Nullable ConsumerRecord<K, V> record, Throwable thrown) {
        failures.increment();
        if (!(thrown instanceof Exception exception)) {
            stop(attempt, "ran into an Error, which is never retried", thrown);
            return;
        }
        Undecodable undecodable = exception instanceof Undecodable wrapper ? wrapper : null;
        Exception cause = undecodable == null ? exception : undecodable.failure();
        lastFailure = attempt.task() + ": " + cause;
        if (attempt.task().ownership().hasEnded()) {
            leaveToNextOwner(attempt, cause);
            return;
        }
        FailureAction action;
        try {
            action = askPolicy(attempt, record, cause);
        } catch (Throwable inPolicy) {
            stop(attempt, "failed (" + cause + "), and so did onFailure", inPolicy);
            return;
        }
        switch (action) {
            case RETRY -> retry(attempt, scheduler.weigh(attempt), cause);
            case DEAD_LETTER -> giveUp(attempt, "failed, onFailure gave it up", cause);
            case STOP -> stop(attempt, "failed, and onFailure said to stop", cause);
            case DEFAULT -> decide(attempt, undecodable, cause);
        }
    }

    private FailureAction askPolicy(Attempt<K, V> attempt, @Nullable ConsumerRecord<K, V> record, Exception cause) {
        ConsumerRecord<K, V> shown = record != null
                ? record
                : RawRecords.withoutContent(requireNonNull(attempt.task().original()));
        return requireNonNull(policy.decide(shown, cause, attempt.number()), "onFailure returned null");
    }

    private void decide(Attempt<K, V> attempt, @Nullable Undecodable undecodable, Exception cause) {
        Fault fault = undecodable == null ? Fault.UNKNOWN : undecodable.fault();
        if (fault == Fault.RECORD || (undecodable != null && deadLetters == null)) {
            giveUp(attempt, "cannot be decoded", cause);
            return;
        }
        KeyScheduler.Evidence evidence = scheduler.weigh(attempt);
        // A stop loses nothing, so it needs no evidence, and an outage does not put it off.
        boolean isLast = deadLetters == null
                ? attempt.number() >= retries.maxAttempts()
                : (evidence.strikes() >= retries.maxAttempts() || fault == Fault.PROBABLY_RECORD)
                        && !evidence.othersFailToo()
                        && fault != Fault.DESERIALIZER;
        if (isLast) {
            giveUp(attempt, "failed on attempt " + attempt.number() + ", its last", cause);
        } else if (deadLetters == null) {
            retry(attempt, retries.backoffAfter(attempt.number()), true, cause);
        } else {
            retry(attempt, evidence, cause);
        }
    }

    private void retry(Attempt<K, V> attempt, KeyScheduler.Evidence evidence, Exception cause) {
        retry(attempt, retries.backoffAfter(Math.max(1, evidence.strikes())), false, cause);
    }

    private void retry(Attempt<K, V> attempt, Duration backoff, boolean evenInOutage, Exception cause) {
        retryLog.warn(
                "{} failed on attempt {}, next in {} ms: {}",
                attempt.task(),
                attempt.number(),
                backoff.toMillis(),
                cause.toString());
        scheduler.retry(attempt, backoff, evenInOutage);
    }

    private void giveUp(Attempt<K, V> attempt, String problem, Exception cause) {
        if (deadLetters == null) {
            stop(attempt, problem + ", and no deadLetterTopic is set", cause);
            return;
        }
        try {
            deadLetters.send(requireNonNull(attempt.task().original()), attempt.number(), cause);
        } catch (RetriableException clusterIsAway) {
            lastFailure = attempt.task() + ": its dead letter was not written: " + clusterIsAway;
            retry(attempt, retries.maxBackoff(), false, clusterIsAway);
            return;
        } catch (Throwable notWritten) {
            if (attempt.task().ownership().hasEnded()) {
                leaveToNextOwner(attempt, notWritten);
            } else {
                stop(attempt, problem + " (" + cause + "), and its dead letter was not written", notWritten);
            }
            return;
        }
        lettersWritten.increment();
        deadLetterLog.warn("{} {}, and is now a dead letter", attempt.task(), problem, cause);
        scheduler.giveUp(attempt);
    }

    private void leaveToNextOwner(Attempt<K, V> attempt, Throwable cause) {
        log.info("{} failed after its partition was given up: {}", attempt.task(), cause.toString());
        scheduler.retry(attempt, Duration.ZERO, false);
    }

    private void stop(Attempt<K, V> attempt, String problem, Throwable cause) {
        Task<K, V> task = attempt.task();
        RecordFailedException failure = new RecordFailedException(
                task.ownership().partition(), task.slot().offset(), problem, cause);
        log.error("A record has stopped the pool", failure);
        scheduler.fail(attempt, failure);
    }

    public long failures() {
        return failures.sum();
    }

    public long deadLetters() {
        return lettersWritten.sum();
    }

    /** Names the record and the exception. */
    public String lastFailure() {
        return lastFailure;
    }
}
