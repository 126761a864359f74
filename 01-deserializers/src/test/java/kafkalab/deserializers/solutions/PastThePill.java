package kafkalab.deserializers.solutions;

import java.time.Duration;
import kafkalab.deserializers.exercises.PollTurn;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.errors.RecordDeserializationException;

public class PastThePill implements PollTurn {
    @Override
    public void turn(KafkaConsumer<String, Long> consumer, Inbox inbox) {
        try {
            consumer.poll(Duration.ofMillis(100)).forEach(inbox::handle);
        } catch (RecordDeserializationException pill) {
            inbox.park(pill); // If this throws, the position stays, and the next poll fails on the same record.
            consumer.seek(pill.topicPartition(), pill.offset() + 1);
        }
    }
}
