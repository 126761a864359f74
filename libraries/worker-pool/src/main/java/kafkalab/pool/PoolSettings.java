package kafkalab.pool;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadFactory;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;

/** What {@link PoolBuilder} has checked and filled in. {@code name} starts the names of the pool's threads. */
record PoolSettings(
        String name,
        List<String> topics,
        int workers,
        ThreadFactory threadFactory,
        BackPressure.Limits limits,
        RetryPolicy retries,
        Duration commitInterval,
        Duration drainTimeout,
        Optional<ConsumerRebalanceListener> listener) {}
