package kafkalab.pool.internal.polling;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadFactory;
import kafkalab.pool.internal.clients.ClientConfigs;
import kafkalab.pool.internal.clients.DeadLetterTopic;
import kafkalab.pool.internal.workers.RetryPolicy;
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

    int maxPollRecords() {
        return client.maxPollRecords(Math.min(limits.records(), limits.window()));
    }
}
