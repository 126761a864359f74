package kafkalab.pool.experiments.steps;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ThreadFactory;
import kafkalab.pool.RecordHandler;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;

/** What every step is given, so that they differ only in how they hand out work and commit it. */
public record Setup(
        Map<String, Object> config,
        String topic,
        int workers,
        ThreadFactory threads,
        Duration commitInterval,
        ConsumerRebalanceListener listener,
        RecordHandler<String, String> handler) {}
