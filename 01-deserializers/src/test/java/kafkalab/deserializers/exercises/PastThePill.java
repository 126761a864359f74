package kafkalab.deserializers.exercises;

import java.time.Duration;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.errors.RecordDeserializationException;

/**
 * Somebody unblocked a stuck consumer in a hurry. It no longer sticks, but records go missing.
 *
 * <p>Repair it. The check calls {@link #turn} again and again, with a consumer that already has its partitions. Every
 * good record must be handled once, and every bad record parked once. If {@code park} throws StoreDown, let the
 * exception out or catch it, as you like: a later turn must park that record. There is no need to commit.
 */
public class PastThePill implements PollTurn {
    @Override
    public void turn(KafkaConsumer<String, Long> consumer, Inbox inbox) {
        try {
            consumer.poll(Duration.ofMillis(100)).forEach(inbox::handle);
        } catch (RecordDeserializationException pill) {
            consumer.seekToEnd(consumer.assignment());
            inbox.park(pill);
        }
    }
}
