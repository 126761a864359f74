package kafkalab.oldvsnew.solutions;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import kafkalab.oldvsnew.exercises.PortSimpleConsumerExercise;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

public class PortSimpleConsumer implements PortSimpleConsumerExercise.Replay {
    @Override
    public List<String> replay(Map<String, Object> config, TopicPartition partition, long from) {
        // The old job's answer to an offset that is out of range. The default, latest, would skip everything.
        config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        try (var consumer = new KafkaConsumer<String, String>(config)) {
            consumer.assign(List.of(partition));
            consumer.seek(partition, from);
            long end = consumer.endOffsets(List.of(partition)).get(partition);
            List<String> values = new ArrayList<>();
            while (consumer.position(partition) < end) {
                for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofMillis(100))) {
                    if (record.offset() < end) {
                        values.add(record.value());
                    }
                }
            }
            return values;
        }
    }
}
