package kafkalab.subscribe.solutions;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import kafkalab.subscribe.exercises.LastRecordsExercise;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

public class LastRecords implements LastRecordsExercise.Tail {
    @Override
    public List<String> read(Consumer<String, String> consumer, TopicPartition partition, int count) {
        consumer.assign(List.of(partition));
        long first = consumer.beginningOffsets(List.of(partition)).get(partition);
        long end = consumer.endOffsets(List.of(partition)).get(partition);
        consumer.seek(partition, Math.max(first, end - count));

        List<String> values = new ArrayList<>();
        while (consumer.position(partition) < end) {
            for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofMillis(100))) {
                if (record.offset() < end) { // A producer may have added more meanwhile.
                    values.add(record.value());
                }
            }
        }
        return values;
    }
}
