package kafkalab.pool.broker;

import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import kafkalab.pool.ConsumerThreadHandler;
import kafkalab.pool.PoolSnapshot;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.cluster.ClientConfigFile;
import kafkalab.support.process.ChildJvm;
import org.apache.kafka.common.serialization.StringDeserializer;

/** A child JVM: a pool on its default limits, whose handlers stand still until it has stopped fetching. */
public final class SmallHeapPool {
    static final int RECORDS = 1200;

    private SmallHeapPool() {}

    public static void main(String[] args) {
        ChildJvm.followParent(command -> {});
        Map<String, Object> config = ClientConfigFile.load(Path.of(args[0]));
        config.putAll(GroupMode.valueOf(args[1]).settings());
        config.put("group.id", args[2]);
        CountDownLatch full = new CountDownLatch(1);
        long mostBytes;
        try (var pool = ConsumerThreadHandler.builder(config, new StringDeserializer(), new StringDeserializer())
                .topics(args[3])
                .start(record -> full.await())) {
            Deadline.until("six paused partitions", () -> paused(pool.snapshot()) == 6);
            mostBytes = pool.snapshot().unfinishedBytes();
            full.countDown();
            Deadline.until("every record", () -> pool.snapshot().finished() == RECORDS);
        }
        System.out.println("done, most bytes: " + mostBytes);
    }

    private static long paused(PoolSnapshot snapshot) {
        return snapshot.partitions().values().stream()
                .filter(PoolSnapshot.Partition::paused)
                .count();
    }
}
