package kafkalab.pool;

import java.time.Duration;
import kafkalab.pool.KeyQueues.Attempt;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes a record, processes it and reports, on a thread of its own. It never sees the consumer. */
final class ConsumerWorker<K, V> implements Runnable {
    private static final Logger log = LoggerFactory.getLogger(ConsumerWorker.class);

    private final KeyScheduler<K, V> scheduler;
    private final RecordHandler<K, V> handler;
    private final RetryPolicy retries;
    private final @Nullable DeadLetters deadLetters;

    ConsumerWorker(
            KeyScheduler<K, V> scheduler,
            RecordHandler<K, V> handler,
            RetryPolicy retries,
            @Nullable DeadLetters deadLetters) {
        this.scheduler = scheduler;
        this.handler = handler;
        this.retries = retries;
        this.deadLetters = deadLetters;
    }

    @Override
    public void run() {
        try {
            Attempt<K, V> attempt = scheduler.take();
            while (attempt != null) {
                Throwable failure = process(attempt.task());
                attempt = failure == null ? scheduler.finishAndTake(attempt) : recover(attempt, failure);
            }
        } catch (Throwable unexpected) {
            scheduler.stop(unexpected); // A worker that died quietly would hold its key for ever.
        }
    }

    /** Returns what went wrong, or null. */
    private @Nullable Throwable process(Task<K, V> task) {
        try {
            if (task.payload() instanceof Task.Undecodable<K, V> undecodable) {
                return undecodable.cause();
            }
            handler.handle(((Task.Decoded<K, V>) task.payload()).record());
            return null;
        } catch (Throwable failure) {
            return failure;
        } finally {
            Thread.interrupted(); // An interrupt that one record leaves behind must not fail the next.
        }
    }

    /** Deals with a failed attempt, and returns the next one to make. */
    private @Nullable Attempt<K, V> recover(Attempt<K, V> attempt, Throwable failure) {
        Task<K, V> task = attempt.task();
        if (failure instanceof Error) {
            return stopPool(attempt, "ran into an Error, which is never retried", failure);
        }
        if (task.ownership().ended) {
            return leaveToNextOwner(attempt, failure);
        }
        boolean decoded = task.payload() instanceof Task.Decoded;
        if (decoded && attempt.number() < retries.maxAttempts()) {
            Duration backoff = retries.backoffAfter(attempt.number());
            log.warn(
                    "{} failed on attempt {}, next in {} ms: {}",
                    task,
                    attempt.number(),
                    backoff.toMillis(),
                    failure.toString());
            return scheduler.retryAndTake(attempt, backoff);
        }
        return giveUp(
                attempt,
                decoded ? "failed on attempt " + attempt.number() + ", its last" : "cannot be decoded",
                failure);
    }

    private @Nullable Attempt<K, V> giveUp(Attempt<K, V> attempt, String problem, Throwable failure) {
        if (deadLetters == null) {
            return stopPool(attempt, problem + ", and no deadLetterTopic is set", failure);
        }
        try {
            deadLetters.send(attempt.task(), attempt.number(), failure);
        } catch (Throwable notWritten) {
            return attempt.task().ownership().ended
                    ? leaveToNextOwner(attempt, notWritten)
                    : stopPool(
                            attempt, problem + " (" + failure + "), and its dead letter was not written", notWritten);
        }
        log.warn("{} {}, and is now a dead letter", attempt.task(), problem, failure);
        return scheduler.finishAndTake(attempt);
    }

    private @Nullable Attempt<K, V> leaveToNextOwner(Attempt<K, V> attempt, Throwable failure) {
        log.info("{} failed after its partition was given up: {}", attempt.task(), failure.toString());
        return scheduler.retryAndTake(attempt, Duration.ZERO);
    }

    private @Nullable Attempt<K, V> stopPool(Attempt<K, V> attempt, String problem, Throwable cause) {
        RecordFailedException failure = new RecordFailedException(attempt.task(), problem, cause);
        log.error("A record has stopped the pool", failure);
        scheduler.fail(attempt, failure);
        return null;
    }
}
