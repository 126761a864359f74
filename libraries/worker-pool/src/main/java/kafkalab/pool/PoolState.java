package kafkalab.pool;

/**
 * How the pool is, and why.
 *
 * @param reason a sentence for people; its wording may change
 */
public record PoolState(Status status, String reason) {
    /** Only {@code RUNNING} is well. The pool leaves all but the last three by itself, once the cause has gone. */
    public enum Status {
        /** Not in its group yet, or not any more. */
        CONNECTING,
        /** In its group, and working or waiting for records. */
        RUNNING,
        /** A topic that it subscribes to does not exist. It works on the others. */
        TOPIC_MISSING,
        /** Records fail and none succeeds. It holds them, and tries one now and then. */
        OUTAGE,
        /** Every worker, or a whole partition, is held up by records that do not finish. */
        STALLED,
        /** It has not heard from the cluster, and cannot be sure what it owns. */
        CUT_OFF,
        /** It has been closed, and is finishing the records that were running. */
        CLOSING,
        /** It has ended after a close. */
        CLOSED,
        /** A failure has stopped it. {@link ConsumerThreadHandler#await()} throws that failure. */
        FAILED
    }

    @Override
    public String toString() {
        return status + ": " + reason;
    }
}
