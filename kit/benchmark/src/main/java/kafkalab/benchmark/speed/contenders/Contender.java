package kafkalab.benchmark.speed.contenders;

import java.util.List;
import kafkalab.threads.ConsumerGroup;

/** One way to consume a topic. */
public enum Contender {
    POOL("Worker pool"),
    PARALLEL("Parallel Consumer"),
    SPRING("Spring Kafka"),
    SHARE("Share consumers"),
    GROUP("ConsumerGroup"),
    LOOP("Plain loop");

    private final String label;

    Contender(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    /** Starts consuming on other threads. Closing the result finishes the work in hand, commits and leaves. */
    public AutoCloseable start(Setup setup) {
        return switch (this) {
            case POOL -> Pool.start(setup);
            case PARALLEL -> ParallelConsumer.start(setup);
            case SPRING -> SpringContainer.start(setup);
            case SHARE -> ShareConsumers.start(setup);
            case GROUP ->
                ConsumerGroup.<String, byte[]>start(
                        setup.partitions(),
                        setup.forConsumer(),
                        List.of(setup.topic()),
                        record -> setup.handler().accept(record.value()));
            case LOOP -> PlainLoop.start(setup);
        };
    }

    /** How many records it can work on at one moment. */
    public int threads(int partitions, int workers) {
        return switch (this) {
            case POOL, PARALLEL, SHARE -> workers;
            case SPRING, GROUP -> partitions;
            case LOOP -> 1;
        };
    }

    public boolean keepsOrder() {
        return this != SHARE;
    }
}
