package kafkalab.oldvsnew.experiments.exactlyonce;

import java.sql.SQLException;
import java.time.Duration;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;

/** Results in SQL and offsets in Kafka. Whichever is written first, a crash can come between the two. */
final class BrokenLoops {
    private static final Duration POLL = Duration.ofMillis(50);

    interface Work {
        void apply(ConsumerRecord<String, String> record) throws SQLException;
    }

    private BrokenLoops() {}

    /** At most once. */
    static void commitBeforeLosesRecords(KafkaConsumer<String, String> consumer, Work work) throws SQLException {
        while (true) {
            ConsumerRecords<String, String> batch = consumer.poll(POLL);
            consumer.commitSync(batch.nextOffsets());
            for (ConsumerRecord<String, String> record : batch) {
                work.apply(record);
            }
        }
    }

    /** At least once, which is right for work that is safe to repeat. Adding to a balance is not. */
    static void commitAfterRepeatsRecords(KafkaConsumer<String, String> consumer, Work work) throws SQLException {
        while (true) {
            ConsumerRecords<String, String> batch = consumer.poll(POLL);
            for (ConsumerRecord<String, String> record : batch) {
                work.apply(record);
            }
            consumer.commitSync(batch.nextOffsets());
        }
    }
}
