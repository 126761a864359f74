package kafkalab.pool.internal.polling;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
        Map<String, Integer> overrides = new HashMap<>();
        client.partitionFetchBytes(limits.bytes(), partitions)
                .ifPresent(bytes -> overrides.put(ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, bytes));
        if (maxPollRecords(partitions) != maxPollRecords(0)) {
            overrides.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, maxPollRecords(partitions));
        }
        return overrides;
    }

    int maxPollRecords(int partitions) {
        return client.maxPollRecords(Math.min(limits.records(), limits.window()), partitions);
    }
}
