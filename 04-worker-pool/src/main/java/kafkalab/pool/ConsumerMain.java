package kafkalab.pool;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import kafkalab.pool.plain.ConsumerThreadHandler;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;

/** A whole program: one consumer polls for orders, and three workers ship them, until Ctrl-C. */
public final class ConsumerMain {
    private ConsumerMain() {}

    public static void main(String[] args) {
        // The lab takes over here: it starts a broker, and runs consume and the experiments. Delete this in your copy.
        kafkalab.pool.experiments.Experiments.runAndExit(args);
        consume(Map.of(ConsumerConfig.BOOTSTRAP_SERVERS_CONFIG, "localhost:9092"), "orders", "shipping");
    }

    public static void consume(Map<String, Object> connection, String topic, String group) {
        Map<String, Object> config = new HashMap<>(connection);
        config.put(ConsumerConfig.GROUP_ID_CONFIG, group);
        config.put(ConsumerConfig.KEY_DESERIALIZER_CLASS_CONFIG, StringDeserializer.class);
        config.put(ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG, StringDeserializer.class);
        var handler = new ConsumerThreadHandler<>(config, topic, Executors.newFixedThreadPool(3), ConsumerMain::ship);

        CompletableFuture<Void> closed = new CompletableFuture<>();
        // Ctrl-C runs this hook, and the JVM ends when the hook does.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            handler.stop();
            closed.join();
        }));
        try {
            handler.run(); // Subscribes, polls, commits and closes, all on this thread.
        } finally {
            closed.complete(null);
        }
    }

    private static void ship(ConsumerRecord<String, String> order) throws InterruptedException {
        Thread.sleep(50); // Stands for a call to the warehouse.
        System.out.printf(
                "%s shipped %s (partition %d, offset %d)%n",
                Thread.currentThread().getName(), order.value(), order.partition(), order.offset());
    }
}
