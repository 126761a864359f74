package kafkalab.pool.experiments.steps;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import kafkalab.pool.RecordHandler;
import kafkalab.support.Deadline;
import kafkalab.support.LoopThread;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What the broken steps share: a consumer on a thread of its own, and an executor beside it. */
abstract class ExecutorLoop {
    private static final Logger log = LoggerFactory.getLogger(ExecutorLoop.class);
    static final Duration POLL = Duration.ofMillis(20);

    final KafkaConsumer<String, String> consumer;
    final ExecutorService workers;
    final RecordHandler<String, String> handler;
    private volatile boolean closing;

    ExecutorLoop(Setup setup, boolean autoCommit) {
        Map<String, Object> config = new HashMap<>(setup.config());
        config.putIfAbsent(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        config.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, autoCommit);
        config.put(ConsumerConfig.AUTO_COMMIT_INTERVAL_MS_CONFIG, (int)
                setup.commitInterval().toMillis());
        consumer = new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer());
        consumer.subscribe(List.of(setup.topic()), setup.listener());
        workers = Executors.newFixedThreadPool(setup.workers(), setup.threads());
        handler = setup.handler();
    }

    /** One turn of the poll loop. */
    abstract void turn() throws InterruptedException, ExecutionException;

    final void commit(Map<TopicPartition, OffsetAndMetadata> offsets) {
        try {
            if (!offsets.isEmpty()) {
                consumer.commitSync(offsets);
            }
        } catch (CommitFailedException | RebalanceInProgressException e) {
            log.warn("The group has moved on without this commit. The next poll rejoins it", e);
        }
    }

    final LoopThread start() {
        return LoopThread.start(getClass().getSimpleName(), this::run, () -> closing = true);
    }

    private void run() {
        try (consumer) {
            while (!closing) {
                turn();
            }
        } catch (InterruptedException | ExecutionException e) {
            throw new KafkaException("The poll loop has ended", e);
        } finally {
            workers.shutdownNow();
            Deadline.until("the workers to end", workers::isTerminated);
        }
    }
}
