package kafkalab.oldvsnew.exercises;

import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;

/**
 * This audit job was written for Kafka 0.8, and today's brokers hang up on it. Write it again with {@code
 * KafkaConsumer}, so that it returns the same values in every case.
 *
 * <pre>{@code
 * List<String> replay(String topic, int partition, long from) {
 *     SimpleConsumer consumer = connectToLeader(topic, partition);
 *     long end = offsetBefore(consumer, topic, partition, OffsetRequest.LatestTime());
 *     List<String> values = new ArrayList<>();
 *     long offset = from;
 *     while (offset < end) {
 *         FetchResponse response = consumer.fetch(
 *                 new FetchRequestBuilder().addFetch(topic, partition, offset, 100_000).build());
 *         short error = response.errorCode(topic, partition);
 *         if (error == ErrorMapping.OffsetOutOfRangeCode()) {
 *             offset = offsetBefore(consumer, topic, partition, OffsetRequest.EarliestTime());
 *         } else if (error != ErrorMapping.NoError()) {
 *             consumer.close();
 *             consumer = connectToLeader(topic, partition);
 *         } else {
 *             for (MessageAndOffset each : response.messageSet(topic, partition)) {
 *                 // A compressed batch comes whole, so it can start before the offset that was asked for.
 *                 if (each.offset() >= offset && each.offset() < end) {
 *                     values.add(text(each.message().payload()));
 *                     offset = each.nextOffset();
 *                 }
 *             }
 *         }
 *     }
 *     consumer.close();
 *     return values;
 * }
 * }</pre>
 *
 * <p>{@code config} holds the connection and deserializers for text, and you may add to it. Like the old job, yours
 * belongs to no group. The cases include a {@code from} that has been deleted, records that are written during the
 * replay, and polls that return nothing although more is to come.
 */
public class PortSimpleConsumer implements PortSimpleConsumerExercise.Replay {
    @Override
    public List<String> replay(Map<String, Object> config, TopicPartition partition, long from) {
        return List.of();
    }
}
