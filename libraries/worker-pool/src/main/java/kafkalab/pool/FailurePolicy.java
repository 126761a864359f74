package kafkalab.pool;

import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Tells the pool what you know about a failure and it cannot: that a card was declined, or a database is away. */
@FunctionalInterface
public interface FailurePolicy<K, V> {
    /**
     * Many workers call this at once. If it throws, the pool stops.
     *
     * @param record the record; if a deserializer failed, its key and value are both null
     * @param cause what the handler or deserializer threw
     * @param attempt how often this owner has tried the record, from 1
     */
    FailureAction decide(ConsumerRecord<K, V> record, Exception cause, int attempt);
}
