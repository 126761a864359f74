package kafkalab.subscribe.exercises;

import java.time.Instant;
import java.util.List;
import org.apache.kafka.clients.consumer.Consumer;

/**
 * A bug spoiled every order since a certain time. Return the values of all records in the topic whose timestamp is at
 * or after {@code since}, in any order, and no others.
 *
 * <p>The topic has several partitions. Producers set the timestamps, and their clocks differ. The consumer is new, has
 * no group and has {@code auto.offset.reset=none}. The check closes it. The topic is large in real life, so do not read
 * it from the beginning. The broker is slow: a poll may return nothing although more is to come. A partition may be
 * empty, or have nothing that recent.
 */
public class ReplaySince implements ReplaySinceExercise.Replay {
    @Override
    public List<String> read(Consumer<String, String> consumer, String topic, Instant since) {
        return List.of();
    }
}
