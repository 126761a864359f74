package kafkalab.pool.exercises;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import kafkalab.support.history.History;
import kafkalab.support.history.Recorder;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

/** A real consumer that tells the check what it does, and that can crash. Any thread may read its fields. */
final class WatchedConsumer extends KafkaConsumer<String, String> {
    private final Recorder recorder;
    private final Handover handover;

    final AtomicInteger polled = new AtomicInteger();

    /** The timeouts of the polls that were made with everything paused. Unlike a clock, it stands while the JVM does. */
    final AtomicLong pausedMillis = new AtomicLong();

    volatile boolean polledWhilePaused;
    volatile Long cpuNanosAtRevoke;
    volatile boolean hasRevoked;
    volatile boolean crashing;
    volatile boolean crashed;

    /** Hears of a revoke once the learner's listener has returned. */
    interface Handover {
        void gaveUp(Collection<TopicPartition> partitions);
    }

    /** An Error, so that a loop that catches exceptions does not outlive it. */
    private static final class Crash extends Error {}

    WatchedConsumer(Map<String, Object> config, Recorder recorder, Handover handover) {
        super(config, new StringDeserializer(), new StringDeserializer());
        this.recorder = recorder;
        this.handover = handover;
    }

    @Override
    public ConsumerRecords<String, String> poll(Duration timeout) {
        if (crashing) {
            close(); // Leaves the group, which spares the check a session timeout. It commits nothing.
            crashed = true;
            throw new Crash();
        }
        polledWhilePaused = !assignment().isEmpty() && paused().containsAll(assignment());
        // A long timeout would only make the check slow.
        Duration shortened = Collections.min(List.of(timeout, Duration.ofMillis(50)));
        pausedMillis.updateAndGet(millis -> polledWhilePaused ? millis + shortened.toMillis() : 0);
        ConsumerRecords<String, String> records = super.poll(shortened);
        polled.addAndGet(records.count());
        return records;
    }

    @Override
    public void subscribe(Collection<String> topics) {
        subscribe(topics, new History("unread").member("nobody")); // A listener with no effect.
    }

    @Override
    public void subscribe(Collection<String> topics, ConsumerRebalanceListener listener) {
        super.subscribe(topics, new ConsumerRebalanceListener() {
            @Override
            public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
                recorder.onPartitionsAssigned(partitions);
                listener.onPartitionsAssigned(partitions);
            }

            @Override
            public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
                if (!crashing) {
                    cpuNanosAtRevoke = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
                    listener.onPartitionsRevoked(partitions);
                    handover.gaveUp(partitions);
                    recorder.onPartitionsRevoked(partitions);
                    hasRevoked = true;
                }
            }

            @Override
            public void onPartitionsLost(Collection<TopicPartition> partitions) {
                listener.onPartitionsLost(partitions);
                recorder.onPartitionsLost(partitions);
            }
        });
    }
}
