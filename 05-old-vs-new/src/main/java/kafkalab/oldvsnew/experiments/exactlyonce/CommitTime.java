package kafkalab.oldvsnew.experiments.exactlyonce;

/** When a consumer records how far it has come. */
public enum CommitTime {
    /** In Kafka, before the work. */
    BEFORE,
    /** In Kafka, after the work. */
    AFTER,
    /** In SQL, in the same transaction as the work. */
    TOGETHER
}
