package kafkalab.pool;

import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Your work. Many workers call it at once, and after a crash or a failure it sees a record again. */
@FunctionalInterface
public interface RecordHandler<K, V> {
    /**
     * Returning means that the record is finished and may be committed, so do not leave work running elsewhere.
     *
     * @throws Exception to have the record tried again, or as the {@link FailurePolicy} says; an {@link Error} stops the pool
     */
    void handle(ConsumerRecord<K, V> record) throws Exception;
}
