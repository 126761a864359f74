package kafkalab.support.cluster;

import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import kafkalab.support.Deadline;
import kafkalab.support.process.ChildJvm;
import kafkalab.support.process.ChildTask;
import org.jspecify.annotations.Nullable;

/** A broker in a JVM of its own, so that it can be killed. Its monitor guards {@link #jvm}. */
final class ForkedNode implements Node {
    private static final String STARTED = "started";
    private static final String STOPPED = "stopped";

    private record Broker(int id, String clusterId, Path folder, Map<String, String> settings) implements ChildTask {
        @Override
        public void run(BlockingQueue<String> fromParent) throws InterruptedException {
            KafkaNode node = new KafkaNode(id, clusterId, folder, settings);
            node.start();
            System.out.println(STARTED);
            fromParent.take();
            node.stop();
            System.out.println(STOPPED);
        }
    }

    private final Broker broker;
    private @Nullable ChildJvm jvm;

    ForkedNode(int id, String clusterId, Path folder, Map<String, String> settings) {
        broker = new Broker(id, clusterId, folder, Map.copyOf(settings));
    }

    @Override
    public Path folder() {
        return broker.folder();
    }

    @Override
    public synchronized void start() {
        if (jvm == null) {
            jvm = ChildJvm.of(broker).start();
            jvm.awaitLine(STARTED, Deadline.DEFAULT.multipliedBy(2));
        }
    }

    @Override
    public synchronized void stop() {
        if (jvm != null && jvm.handle().isAlive()) {
            jvm.send("stop");
            jvm.awaitLine(STOPPED);
        }
        kill();
    }

    synchronized void kill() {
        if (jvm != null) {
            jvm.close();
            jvm = null;
        }
    }
}
