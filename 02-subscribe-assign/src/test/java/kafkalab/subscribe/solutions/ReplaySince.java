package kafkalab.subscribe.solutions;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kafkalab.subscribe.exercises.ReplaySinceExercise;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

public class ReplaySince implements ReplaySinceExercise.Replay {
    @Override
    public List<String> read(Consumer<String, String> consumer, String topic, Instant since) {
        Map<TopicPartition, Long> times = new HashMap<>();
        consumer.partitionsFor(topic)
                .forEach(each -> times.put(new TopicPartition(topic, each.partition()), since.toEpochMilli()));
        consumer.assign(times.keySet());
        Map<TopicPartition, Long> ends = consumer.endOffsets(times.keySet());
        consumer.offsetsForTimes(times)
                .forEach((partition, found) ->
                        consumer.seek(partition, found == null ? ends.get(partition) : found.offset()));

        List<String> values = new ArrayList<>();
        while (ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
            for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofMillis(100))) {
                if (record.timestamp() >= since.toEpochMilli()) {
                    values.add(record.value());
                }
            }
        }
        return values;
    }
}
