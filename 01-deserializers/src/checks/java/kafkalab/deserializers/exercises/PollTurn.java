package kafkalab.deserializers.exercises;

import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.errors.RecordDeserializationException;

/** One turn of a poll loop. */
public interface PollTurn {
    /** Where records go. */
    interface Inbox {
        void handle(ConsumerRecord<String, Long> record);

        /** Stores a bad record for later. Throws {@link StoreDown} if it could not. */
        void park(RecordDeserializationException pill);
    }

    /** The record was not stored. */
    final class StoreDown extends RuntimeException {
        public StoreDown() {
            super("The store for bad records is down");
        }
    }

    void turn(KafkaConsumer<String, Long> consumer, Inbox inbox);
}
