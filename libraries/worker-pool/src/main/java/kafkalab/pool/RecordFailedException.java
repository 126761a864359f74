package kafkalab.pool;

import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** The pool stopped at a record that it could not finish. The offset is uncommitted, so the record comes again. */
public final class RecordFailedException extends KafkaException {
    private final TopicPartition topicPartition;
    private final long offset;

    RecordFailedException(Task<?, ?> task, String problem, Throwable cause) {
        super(task + " " + problem + ". The pool has stopped and left it uncommitted. Cause: " + cause, cause);
        this.topicPartition = task.ownership().partition();
        this.offset = task.slot().offset();
    }

    public TopicPartition topicPartition() {
        return topicPartition;
    }

    public long offset() {
        return offset;
    }
}
