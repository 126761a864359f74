package kafkalab.benchmark.speed.contenders;

import io.confluent.parallelconsumer.ParallelConsumerOptions;
import io.confluent.parallelconsumer.ParallelConsumerOptions.ProcessingOrder;
import io.confluent.parallelconsumer.ParallelStreamProcessor;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;

/** Confluent's Parallel Consumer, on the best settings that we found for the four main workloads. */
final class ParallelConsumer {
    private ParallelConsumer() {}

    static AutoCloseable start(Setup setup) {
        Map<String, Object> config = setup.forConsumer();
        // Small polls and fetches mix the partitions in its buffer, and so give it more keys to choose from.
        config.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 50);
        config.put(ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, 100_000);
        ParallelStreamProcessor<String, byte[]> processor =
                ParallelStreamProcessor.createEosStreamProcessor(ParallelConsumerOptions.<String, byte[]>builder()
                        .consumer(new KafkaConsumer<>(config))
                        .ordering(orderOf(setup))
                        .maxConcurrency(setup.workers())
                        .messageBufferSize(setup.emptyHandler() ? 10_000 : 3_000)
                        .batchSize(setup.emptyHandler() ? 100 : 1)
                        .commitInterval(Setup.COMMIT_INTERVAL)
                        .build());
        processor.subscribe(List.of(setup.topic()));
        processor.poll(batch -> batch.forEach(record -> setup.handler().accept(record.value())));
        return processor::closeDrainFirst;
    }

    private static ProcessingOrder orderOf(Setup setup) {
        return switch (setup.ordering()) {
            case KEY -> ProcessingOrder.KEY;
            case PARTITION -> ProcessingOrder.PARTITION;
            case NONE -> ProcessingOrder.UNORDERED;
        };
    }
}
