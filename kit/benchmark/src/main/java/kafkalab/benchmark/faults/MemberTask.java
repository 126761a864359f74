package kafkalab.benchmark.faults;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import kafkalab.pool.ConsumerThreadHandler;
import kafkalab.pool.RecordHandler;
import kafkalab.pool.experiments.steps.Setup;
import kafkalab.pool.experiments.steps.Step;
import kafkalab.support.Deadline;
import kafkalab.support.GroupMode;
import kafkalab.support.cluster.ClientConfigFile;
import kafkalab.support.history.History;
import kafkalab.support.history.Recorder;
import kafkalab.support.process.ChildJvm;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;

/** One member's process. It prints its history as it goes, and leaves the group on any line from its parent. */
public final class MemberTask {
    static final String LEFT = "left the group";

    private static final int WORKERS = 16;
    private static final Duration COMMIT_INTERVAL = Duration.ofMillis(200);

    private final Recorder recorder;
    private final Map<String, Object> config;
    private final Map<RecordPosition, Integer> attempts = new ConcurrentHashMap<>();
    private final CountDownLatch toldToLeave = new CountDownLatch(1);

    private MemberTask(String name, Path connection, GroupMode mode, String group) {
        recorder = History.printingTo(System.out).member(name);
        config = ClientConfigFile.load(connection);
        config.putAll(mode.settings());
        config.putAll(recorder.commitRecording());
        config.put(ConsumerConfig.GROUP_ID_CONFIG, group);
        config.put(ConsumerConfig.CLIENT_ID_CONFIG, name);
        if (mode.isClassic()) {
            config.put(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, (int) Scenario.SESSION.toMillis());
        }
    }

    /** Takes its name, the connection file, the group mode, the group, the step, the topic and the dead-letter topic. */
    public static void main(String[] args) throws Exception {
        MemberTask member = new MemberTask(args[0], Path.of(args[1]), GroupMode.valueOf(args[2]), args[3]);
        Step step = Step.valueOf(args[4]);
        if (step == Step.POOL) {
            member.runPool(args[5], args[6]);
        } else {
            member.runStep(step, args[5]);
        }
        System.out.println(LEFT);
    }

    /** The limits are low, so that a stall or a backlog pauses partitions. */
    private void runPool(String topic, String deadLetterTopic) throws InterruptedException {
        ConsumerThreadHandler<String, HandlerScript> pool = ConsumerThreadHandler.<String, HandlerScript>builder(
                        config, new StringDeserializer(), HandlerScript::decode)
                .topics(topic)
                .workers(WORKERS)
                .commitInterval(COMMIT_INTERVAL)
                .maxBufferedRecords(2_000)
                .maxWindow(2_000)
                .drainTimeout(HandlerScript.STALLS_LONG.takes().dividedBy(2))
                .maxAttempts(HandlerScript.THROWS_TWICE.failures + 1)
                .deadLetterTopic(deadLetterTopic, DeadLetterRecording.settings(recorder))
                .rebalanceListener(recorder)
                .start(record -> handle(record, record.value()));
        ChildJvm.followParent(line -> pool.close());
        pool.await();
    }

    private void runStep(Step step, String topic) throws Exception {
        ChildJvm.followParent(line -> toldToLeave.countDown());
        RecordHandler<String, String> handler = record -> handle(record, HandlerScript.valueOf(record.value()));
        Setup setup = new Setup(config, topic, WORKERS, Thread::new, COMMIT_INTERVAL, recorder, handler);
        try (var running = step.start(setup)) {
            toldToLeave.await();
        }
    }

    private void handle(ConsumerRecord<String, ?> record, HandlerScript script) {
        recorder.process(record, () -> {
            Deadline.pause(script.takes());
            RecordPosition source = new RecordPosition(record.partition(), record.offset());
            if (script.failures > 0 && attempts.merge(source, 1, Integer::sum) <= script.failures) {
                throw new IllegalStateException("The handler throws, as planned");
            }
        });
    }
}
