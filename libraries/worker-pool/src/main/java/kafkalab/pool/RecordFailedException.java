package kafkalab.pool;

import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** The pool stopped at a record that it could not finish. The offset is uncommitted, so the record comes again. */
public final class RecordFailedException extends KafkaException {
    private final TopicPartition topicPartition;
    private final long offset;

    /** {@code problem} completes "Offset 7 of orders-0 ...". */
    public RecordFailedException(TopicPartition topicPartition, long offset, String problem, Throwable cause) {
        super(
                "Offset " + offset + " of " + topicPartition + " " + problem
                        + ". The pool has stopped and left it uncommitted. Cause: " + cause,
                cause);
        this.topicPartition = topicPartition;
        this.offset = offset;
    }

    public TopicPartition topicPartition() {
        return topicPartition;
    }

    public long offset() {
        return offset;
    }
}
