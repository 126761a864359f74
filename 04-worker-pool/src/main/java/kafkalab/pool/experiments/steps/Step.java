package kafkalab.pool.experiments.steps;

import kafkalab.pool.ConsumerThreadHandler;
import org.apache.kafka.common.serialization.StringDeserializer;

/** Four ways to give one consumer many workers. */
public enum Step {
    AUTO_COMMIT,
    HIGHEST_OFFSET,
    WAIT_FOR_BATCH,
    POOL;

    /** Starts a member of the group. Closing the result makes it leave. */
    public AutoCloseable start(Setup setup) {
        return switch (this) {
            case AUTO_COMMIT -> new AutoCommitLosesRecords(setup).start();
            case HIGHEST_OFFSET -> new HighestOffsetLosesRecords(setup).start();
            case WAIT_FOR_BATCH -> new BatchWaitStalls(setup).start();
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
}
