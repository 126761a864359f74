package kafkalab.threads;

import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Your work on one record. After a crash or an eviction it sees some records again, so make it safe to repeat. */
@FunctionalInterface
public interface RecordHandler<K, V> {
    /** Returning means that the record is done and may be committed. Throwing, or an interrupt, leaves it uncommitted. */
    void handle(ConsumerRecord<K, V> record) throws Exception;
}
