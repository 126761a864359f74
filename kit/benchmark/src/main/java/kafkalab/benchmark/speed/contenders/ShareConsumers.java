package kafkalab.benchmark.speed.contenders;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaShareConsumer;

/**
 * A share group whose members feed one executor. It keeps no order. A member waits for its batch, because its next
 * poll acknowledges it; the other members keep the workers busy meanwhile.
 */
final class ShareConsumers {
    private static final int MEMBERS = 6;

    private ShareConsumers() {}

    static AutoCloseable start(Setup setup) {
        Map<String, Object> config = setup.withDeserializers();
        config.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 2_000);
        ExecutorService workers = Executors.newFixedThreadPool(setup.workers());
        Executor executor = setup.emptyHandler() ? Runnable::run : workers;
        Loops members = new Loops(Stream.generate(() -> member(config, setup, executor))
                .limit(MEMBERS)
                .toList());
        return () -> {
            members.close();
            workers.shutdown();
        };
    }

    /** Creates the consumer at once, so that all the members can start together. */
    private static Consumer<BooleanSupplier> member(Map<String, Object> config, Setup setup, Executor executor) {
        KafkaShareConsumer<String, byte[]> consumer = new KafkaShareConsumer<>(config);
        return open -> {
            try (consumer) {
                consumer.subscribe(List.of(setup.topic()));
                while (open.getAsBoolean()) {
                    List<CompletableFuture<Void>> batch = new ArrayList<>();
                    for (ConsumerRecord<String, byte[]> record : consumer.poll(Setup.POLL)) {
                        batch.add(
                                CompletableFuture.runAsync(() -> setup.handler().accept(record.value()), executor));
                    }
                    batch.forEach(CompletableFuture::join);
                }
            }
        };
    }
}
