package kafkalab.pool;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetCommitCallback;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Metric;
import org.apache.kafka.common.MetricName;
import org.apache.kafka.common.TopicPartition;

/** Kafka's mock consumer, with commits that can be read back after a handover and made to fail or to hang. */
public final class ScriptedConsumer extends MockConsumer<byte[], byte[]> {
    public final Map<TopicPartition, OffsetAndMetadata> stored = new HashMap<>();
    public final Queue<KafkaException> commitFailures = new ArrayDeque<>();
    final List<Runnable> unansweredCommits = new ArrayList<>();
    boolean answersCommits = true;
    boolean answersHeartbeats = true;

    public ScriptedConsumer() {
        super("earliest");
    }

    @Override
    public synchronized void commitAsync(Map<TopicPartition, OffsetAndMetadata> offsets, OffsetCommitCallback done) {
        Runnable answer = () -> {
            KafkaException failure = commitFailures.poll();
            if (failure == null) {
                store(offsets);
            }
            done.onComplete(offsets, failure);
        };
        if (answersCommits) {
            answer.run();
        } else {
            unansweredCommits.add(answer);
        }
    }

    @Override
    public void commitSync(Map<TopicPartition, OffsetAndMetadata> offsets, Duration timeout) {
        if (!commitFailures.isEmpty()) {
            throw commitFailures.remove();
        }
        store(offsets);
    }

    /** The coordinator answers a heartbeat whenever the pool looks, unless the test says otherwise. */
    @Override
    public synchronized Map<MetricName, ? extends Metric> metrics() {
        MetricName name = new MetricName("heartbeat-total", "consumer-coordinator-metrics", "", Map.of());
        return Map.of(name, new Metric() {
            private double answers;

            @Override
            public MetricName metricName() {
                return name;
            }

            @Override
            public Object metricValue() {
                return answersHeartbeats ? ++answers : answers;
            }
        });
    }

    void store(Map<TopicPartition, OffsetAndMetadata> offsets) {
        stored.putAll(offsets);
        super.commitAsync(offsets, null);
    }
}
