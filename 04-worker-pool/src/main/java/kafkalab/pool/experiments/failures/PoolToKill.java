package kafkalab.pool.experiments.failures;

import java.nio.file.Path;
import java.util.Map;
import kafkalab.pool.ConsumerThreadHandler;
import kafkalab.pool.experiments.SlowRecord;
import kafkalab.support.GroupMode;
import kafkalab.support.cluster.ClientConfigFile;
import kafkalab.support.history.History;
import kafkalab.support.history.Recorder;
import kafkalab.support.process.ChildJvm;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.serialization.StringDeserializer;

/** The JVM that {@link Kill} kills: a pool on its default settings, with one record stuck. */
public final class PoolToKill {
    private PoolToKill() {}

    /** Takes the connection file, the group mode, the group and the topic. */
    public static void main(String[] args) throws InterruptedException {
        ChildJvm.followParent(command -> {});
        Recorder recorder = History.printingTo(System.out).member("A");
        Map<String, Object> config = ClientConfigFile.load(Path.of(args[0]));
        config.putAll(GroupMode.valueOf(args[1]).settings());
        config.put(ConsumerConfig.GROUP_ID_CONFIG, args[2]);
        config.putAll(recorder.commitRecording());
        SlowRecord stuck = new SlowRecord(Kill.STUCK);
        try (var pool = ConsumerThreadHandler.builder(config, new StringDeserializer(), new StringDeserializer())
                .topics(args[3])
                .rebalanceListener(recorder)
                .start(record -> recorder.process(record, () -> stuck.hold(record)))) {
            pool.await();
        }
    }
}
