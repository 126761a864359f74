package kafkalab.benchmark.speed.contenders;

import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;

/** One consumer that handles each record on the thread that polls: the least that any contender has to do. */
final class PlainLoop {
    private PlainLoop() {}

    static AutoCloseable start(Setup setup) {
        return new Loops(List.of(open -> run(setup, open)));
    }

    private static void run(Setup setup, BooleanSupplier open) {
        Map<String, Object> config = setup.forConsumer();
        config.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, true);
        config.put(ConsumerConfig.AUTO_COMMIT_INTERVAL_MS_CONFIG, (int) Setup.COMMIT_INTERVAL.toMillis());
        try (KafkaConsumer<String, byte[]> consumer = new KafkaConsumer<>(config)) {
            consumer.subscribe(List.of(setup.topic()));
            while (open.getAsBoolean()) {
                consumer.poll(Setup.POLL).forEach(record -> setup.handler().accept(record.value()));
            }
        }
    }
}
