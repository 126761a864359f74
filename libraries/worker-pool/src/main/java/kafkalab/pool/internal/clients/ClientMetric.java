package kafkalab.pool.internal.clients;

import java.util.function.LongSupplier;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.Metric;
import org.jspecify.annotations.Nullable;

/** One of the consumer's running totals. Reading it makes no request. */
public final class ClientMetric implements LongSupplier {
    private final Consumer<?, ?> consumer;
    private final String group;
    private final String name;
    private @Nullable Metric metric;

    private ClientMetric(Consumer<?, ?> consumer, String group, String name) {
        this.consumer = consumer;
        this.group = group;
        this.name = name;
    }

    /** Heartbeats that the coordinator has answered, with whatever result. */
    public static ClientMetric heartbeatAnswers(Consumer<?, ?> consumer) {
        return new ClientMetric(consumer, "consumer-coordinator-metrics", "heartbeat-total");
    }

    /** Bytes that have come from all brokers, as they were on the wire. */
    public static ClientMetric bytesReceived(Consumer<?, ?> consumer) {
        return new ClientMetric(consumer, "consumer-metrics", "incoming-byte-total");
    }

    @Override
    public long getAsLong() {
        if (metric == null) { // Under KIP-848 the consumer's own thread adds its metrics, a little after the start.
            consumer.metrics().forEach((id, each) -> {
                if (id.name().equals(name) && id.group().equals(group)) {
                    metric = each;
                }
            });
        }
        return metric == null ? 0 : ((Number) metric.metricValue()).longValue();
    }
}
