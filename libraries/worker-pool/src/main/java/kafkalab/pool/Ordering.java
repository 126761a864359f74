package kafkalab.pool;

/** Which records must run one after another, in offset order. All others may run at the same time. */
public enum Ordering {
    /** Records of one partition whose keys have the same bytes. Records without a key are unordered. */
    KEY,
    /** All records of one partition, so at most one worker a partition is busy. */
    PARTITION,
    /** No record waits for another. */
    NONE
}
