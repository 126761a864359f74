package kafkalab.pool.internal.polling;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ThreadFactory;
import kafkalab.pool.internal.clients.ClientConfigs;
import kafkalab.pool.internal.clients.DeadLetterTopic;
import kafkalab.pool.internal.workers.RetryPolicy;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;

/** What the builder has checked and filled in. {@code name} starts the names of the pool's threads. */
public record PoolSettings(
        String name,
        List<String> topics,
        int workers,
        ThreadFactory threadFactory,
        BackPressure.Limits limits,
        RetryPolicy retries,
        Optional<DeadLetterTopic> deadLetterTopic,
        Duration commitInterval,
        Duration drainTimeout,
        Optional<ConsumerRebalanceListener> listener,
        ClientConfigs client) {

    /** The consumer settings that depend on how many partitions there are. Empty for a few. */
    public Map<String, Integer> overridesFor(int partitions) {
        OptionalInt bytes = client.partitionFetchBytes(limits.bytes(), partitions);
        return bytes.isEmpty() ? Map.of() : Map.of(ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, bytes.getAsInt());
    }

    int maxPollRecords() {
        return client.maxPollRecords(Math.min(limits.records(), limits.window()));
    }
}
