package kafkalab.pool;

/** What becomes of a record that has failed. */
public enum FailureAction {
    /** Try it again after the back-off, however often it has failed. Its key waits. */
    RETRY,
    /** The fault is the record's own: write it to the dead-letter topic now. With no such topic, the pool stops. */
    DEAD_LETTER,
    /** Stop the pool, and leave the record uncommitted. */
    STOP,
    /** Let the pool decide: it retries, waits out an outage, and gives up only on a record that fails by itself. */
    DEFAULT
}
