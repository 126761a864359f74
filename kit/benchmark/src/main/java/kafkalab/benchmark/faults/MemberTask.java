package kafkalab.benchmark.faults;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import kafkalab.pool.ConsumerThreadHandler;
import kafkalab.pool.experiments.steps.Setup;
import kafkalab.pool.experiments.steps.Step;
import kafkalab.support.GroupMode;
import kafkalab.support.history.DeadLetterRecording;
import kafkalab.support.history.History;
import kafkalab.support.history.Recorder;
import kafkalab.support.process.ChildTask;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.serialization.StringDeserializer;

/** What one member's JVM does. It prints its history as it goes, and obeys each {@link Instruction} of its parent. */
record MemberTask(String name, String bootstrapServers, Step step, GroupMode mode, Names names) implements ChildTask {
    static final String LEFT = "left the group";

    private static final int WORKERS = 16;
    private static final Duration COMMIT_INTERVAL = Duration.ofMillis(200);

    @Override
    public void run(BlockingQueue<String> fromParent) throws Exception {
        Recorder recorder = History.printingTo(System.out).member(name);
        ScriptedHandler handler = new ScriptedHandler(recorder);
        try (AutoCloseable running = step == Step.POOL ? startPool(recorder, handler) : startStep(recorder, handler)) {
            Instruction next;
            while ((next = Instruction.valueOf(fromParent.take())) != Instruction.LEAVE) {
                handler.follow(next);
            }
        }
        System.out.println(LEFT);
    }

    /** The limits are low, so that a stall or a backlog pauses partitions. */
    private AutoCloseable startPool(Recorder recorder, ScriptedHandler handler) {
        var pool = ConsumerThreadHandler.<String, HandlerScript>builder(
                        config(recorder), new StringDeserializer(), HandlerScript::decode)
                .topics(names.topic())
                .workers(WORKERS)
                .commitInterval(COMMIT_INTERVAL)
                .maxBufferedRecords(2_000)
                .maxWindow(2_000)
                .drainTimeout(HandlerScript.STALLS_LONG.takes().dividedBy(2))
                .maxAttempts(HandlerScript.THROWS_TWICE.failures + 1)
                .deadLetterTopic(names.deadLetterTopic(), DeadLetterRecording.settings(recorder))
                .rebalanceListener(recorder)
                .start(record -> handler.handle(record, record.value()));
        Thread watcher = new Thread(() -> endWithAFailureOf(pool));
        watcher.start();
        return () -> {
            pool.close();
            watcher.join();
        };
    }

    private static void endWithAFailureOf(ConsumerThreadHandler<?, ?> pool) {
        try {
            pool.await();
        } catch (InterruptedException | RuntimeException | Error failure) {
            failure.printStackTrace(System.out);
            Runtime.getRuntime().halt(1);
        }
    }

    private AutoCloseable startStep(Recorder recorder, ScriptedHandler handler) {
        return step.start(new Setup(
                config(recorder),
                names.topic(),
                WORKERS,
                Thread::new,
                COMMIT_INTERVAL,
                recorder,
                record -> handler.handle(record, HandlerScript.valueOf(record.value()))));
    }

    private Map<String, Object> config(Recorder recorder) {
        Map<String, Object> config = new HashMap<>(mode.settings());
        config.putAll(recorder.commitRecording());
        config.put(ConsumerConfig.BOOTSTRAP_SERVERS_CONFIG, bootstrapServers);
        config.put(ConsumerConfig.GROUP_ID_CONFIG, names.group());
        config.put(ConsumerConfig.CLIENT_ID_CONFIG, name);
        if (mode.isClassic()) {
            config.put(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, (int) Scenario.SESSION.toMillis());
        }
        return config;
    }
}
