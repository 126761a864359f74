package kafkalab.pool.broker;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import kafkalab.pool.ConsumerThreadHandler;
import kafkalab.pool.PoolSnapshot;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.process.ChildJvm;
import kafkalab.support.process.ChildTask;
import org.apache.kafka.common.serialization.StringDeserializer;

/**
 * A pool on its default limits, in a JVM with a small heap. Records with the key "hung" never finish, and the others
 * wait until the pool has paused {@code pausedAtFirst} partitions.
 */
record SmallHeapPool(Map<String, Object> config, String topic, int pausedAtFirst, int records) implements ChildTask {
    /** Returns the size of the unfinished records when the handlers began. */
    static long run(Rig rig, GroupMode mode, int heapMegabytes, int pausedAtFirst, int records) {
        Map<String, Object> config = rig.lab().connection();
        config.putAll(mode.settings());
        config.put("group.id", rig.lab().group("small-heap"));
        List<String> flags = new ArrayList<>(ChildJvm.QUICK_START);
        flags.addAll(List.of("-Xmx" + heapMegabytes + "m", "-XX:+ExitOnOutOfMemoryError"));
        try (ChildJvm child = ChildJvm.of(new SmallHeapPool(config, rig.topic(), pausedAtFirst, records))
                .flags(flags)
                .start()) {
            return Long.parseLong(child.awaitLine("done, bytes: ", Duration.ofMinutes(3)));
        }
    }

    @Override
    public void run(BlockingQueue<String> fromParent) {
        CountDownLatch full = new CountDownLatch(1);
        CountDownLatch never = new CountDownLatch(1);
        long bytes;
        try (var pool = ConsumerThreadHandler.builder(config, new StringDeserializer(), new StringDeserializer())
                .topics(topic)
                .drainTimeout(Duration.ZERO)
                .start(record -> ("hung".equals(record.key()) ? never : full).await())) {
            Deadline.until("paused partitions", () -> paused(pool.snapshot()) >= pausedAtFirst);
            bytes = pool.snapshot().unfinishedBytes();
            full.countDown();
            Deadline.until(
                    "every record", Duration.ofMinutes(2), () -> pool.snapshot().finished() == records);
        }
        System.out.println("done, bytes: " + bytes);
    }

    private static long paused(PoolSnapshot snapshot) {
        return snapshot.partitions().values().stream()
                .filter(PoolSnapshot.Partition::paused)
                .count();
    }
}
