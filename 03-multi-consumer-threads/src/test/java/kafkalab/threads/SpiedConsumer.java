package kafkalab.threads;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.WakeupException;

/** A real consumer that notes who calls it, and can have its commits refused. */
final class SpiedConsumer extends KafkaConsumer<String, String> {
    record Call(Thread thread, String what) {}

    final List<Call> calls = new CopyOnWriteArrayList<>();
    final Set<TopicPartition> committedPartitions = ConcurrentHashMap.newKeySet();
    volatile boolean refusesCommits;

    private final Map<String, Object> config;

    SpiedConsumer(Map<String, Object> config) {
        super(MemberConfig.safe(config));
        this.config = config;
    }

    /** The member's clock stands still, so that a slow machine adds no commit in the middle of a batch. */
    ConsumerRunnable<String, String> member(String topic, RecordHandler<String, String> handler) {
        return new ConsumerRunnable<>(config, unused -> this, List.of(topic), handler, null, () -> 0);
    }

    List<String> callsInOrder() {
        return calls.stream().map(Call::what).toList();
    }

    /** Outlasts any test, so that only records or a wakeup can end it. */
    @Override
    public ConsumerRecords<String, String> poll(Duration timeout) {
        note("poll");
        return super.poll(Duration.ofMinutes(10));
    }

    @Override
    public void commitSync(Map<TopicPartition, OffsetAndMetadata> offsets, Duration timeout) {
        if (refusesCommits) {
            note("commit refused");
            throw new RebalanceInProgressException();
        }
        try {
            super.commitSync(offsets, timeout);
            committedPartitions.addAll(offsets.keySet());
            note("commit");
        } catch (WakeupException e) {
            note("commit woken");
            throw e;
        }
    }

    @Override
    public void wakeup() {
        note("wakeup");
        super.wakeup();
    }

    @Override
    public void close(CloseOptions options) {
        note("close");
        super.close(options);
    }

    private void note(String what) {
        calls.add(new Call(Thread.currentThread(), what));
    }
}
