package kafkalab.threads;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.StringDeserializer;

/** A whole group: three threads, each with a consumer of its own, print orders until Ctrl-C. */
public final class ConsumerMain {
    private static final int THREADS = 3;

    private ConsumerMain() {}

    public static void main(String[] args) {
        // The lab takes over here: it starts a broker, and runs consume and the experiments. Delete this in your copy.
        kafkalab.threads.experiments.Experiments.runAndExit(args);
        consume(Map.of(ConsumerConfig.BOOTSTRAP_SERVERS_CONFIG, "localhost:9092"), "orders", "shipping");
    }

    public static void consume(Map<String, Object> connection, String topic, String group) {
        Map<String, Object> config = new HashMap<>(connection);
        // The same group.id is all that makes the three share the partitions.
        config.put(ConsumerConfig.GROUP_ID_CONFIG, group);
        config.put(ConsumerConfig.KEY_DESERIALIZER_CLASS_CONFIG, StringDeserializer.class);
        config.put(ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG, StringDeserializer.class);
        config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        config.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);

        CompletableFuture<Void> stop = new CompletableFuture<>();
        List<CompletableFuture<Void>> loops = new ArrayList<>();
        for (int n = 1; n <= THREADS; n++) {
            String name = "consumer-" + n;
            loops.add(CompletableFuture.runAsync(
                    () -> poll(config, topic, stop), loop -> new Thread(loop, name).start()));
        }
        CompletableFuture<Void> closed = CompletableFuture.allOf(loops.toArray(CompletableFuture<?>[]::new));
        // Ctrl-C runs this hook, and the JVM ends when the hook does.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            stop.complete(null);
            closed.join();
        }));
        closed.join(); // Throws if a thread failed.
    }

    private static void poll(Map<String, Object> config, String topic, CompletableFuture<Void> stop) {
        try (var consumer = new KafkaConsumer<String, String>(config)) {
            var unused = stop.thenRun(consumer::wakeup); // The one call that another thread may make.
            consumer.subscribe(List.of(topic));
            while (true) {
                for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofSeconds(1))) {
                    String thread = Thread.currentThread().getName();
                    System.out.println(thread + " has partition " + record.partition() + ": " + record.value());
                }
                consumer.commitSync();
            }
        } catch (WakeupException stopped) {
            // The consumer has closed, and left its group. A batch whose commit was cut short will come again.
        } finally {
            stop.complete(null); // When one thread fails, all stop. Otherwise its death would only look like lag.
        }
    }
}
