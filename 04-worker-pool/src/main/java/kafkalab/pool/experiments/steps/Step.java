package kafkalab.pool.experiments.steps;

import java.util.Collection;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Executors;
import kafkalab.pool.ConsumerThreadHandler;
import kafkalab.support.LoopThread;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

/** Five ways to give one consumer many workers. */
public enum Step {
    AUTO_COMMIT,
    HIGHEST_OFFSET,
    WAIT_FOR_BATCH,
    PAUSE_PARTITION,
    POOL;

    String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Starts a member of the group. Closing the result makes it leave. */
    public AutoCloseable start(Setup setup) {
        return switch (this) {
            case AUTO_COMMIT -> new AutoCommitLosesRecords(setup).start();
            case HIGHEST_OFFSET -> new HighestOffsetLosesRecords(setup).start();
            case WAIT_FOR_BATCH -> new BatchWaitStalls(setup).start();
            case PAUSE_PARTITION -> startPair(setup);
            case POOL ->
                ConsumerThreadHandler.builder(setup.config(), new StringDeserializer(), new StringDeserializer())
                        .topics(setup.topic())
                        .workers(setup.workers())
                        .threadFactory(setup.threads())
                        .commitInterval(setup.commitInterval())
                        .rebalanceListener(setup.listener())
                        .start(setup.handler());
        };
    }

    private static LoopThread startPair(Setup setup) {
        Map<String, Object> config = new HashMap<>(setup.config());
        config.put(ConsumerConfig.KEY_DESERIALIZER_CLASS_CONFIG, StringDeserializer.class);
        config.put(ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG, StringDeserializer.class);
        var threads = Executors.newFixedThreadPool(setup.workers(), setup.threads());
        // The overrides only tell the history of each rebalance.
        var pair =
                new kafkalab.pool.plain.ConsumerThreadHandler<String, String>(
                        config, setup.topic(), threads, setup.handler()::handle) {
                    @Override
                    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
                        setup.listener().onPartitionsAssigned(partitions);
                    }

                    @Override
                    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
                        super.onPartitionsRevoked(partitions);
                        setup.listener().onPartitionsRevoked(partitions);
                    }

                    @Override
                    public void onPartitionsLost(Collection<TopicPartition> partitions) {
                        super.onPartitionsLost(partitions);
                        setup.listener().onPartitionsLost(partitions);
                    }
                };
        return LoopThread.start("pair", pair, pair::stop);
    }
}
