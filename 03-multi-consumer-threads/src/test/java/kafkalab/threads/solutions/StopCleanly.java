package kafkalab.threads.solutions;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import kafkalab.threads.exercises.StopCleanlyExercise;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.WakeupException;

public class StopCleanly implements StopCleanlyExercise.Loop {
    private volatile boolean stopping;
    private volatile Consumer<String, String> consumer;

    @Override
    public void run(Consumer<String, String> consumer, StopCleanlyExercise.Handler handler) {
        this.consumer = consumer;
        Map<TopicPartition, OffsetAndMetadata> handled = new HashMap<>();
        try (consumer) {
            try {
                while (!stopping) {
                    for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofMinutes(1))) {
                        if (stopping) {
                            break;
                        }
                        handler.handle(record);
                        handled.put(
                                new TopicPartition(record.topic(), record.partition()),
                                new OffsetAndMetadata(record.offset() + 1));
                    }
                    commit(handled);
                }
            } catch (WakeupException e) {
                // stop() ended a poll, and all that was handled before it is committed.
            }
        }
    }

    void commit(Map<TopicPartition, OffsetAndMetadata> handled) {
        try {
            consumer.commitSync(handled);
        } catch (WakeupException e) {
            consumer.commitSync(handled); // The wakeup came between polls, so it hit this call. There is only one.
        }
    }

    @Override
    public void stop() {
        stopping = true;
        consumer.wakeup();
    }
}
