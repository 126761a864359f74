package kafkalab.subscribe;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.StringDeserializer;

/** A whole member of a group. Start it twice, and the two share the topic's partitions. */
public final class ConsumerMain {
    private ConsumerMain() {}

    public static void main(String[] args) {
        // The lab takes over here: it starts a broker, and runs consume and the experiments. Delete this in your copy.
        kafkalab.subscribe.experiments.Experiments.runAndExit(args);
        consume(Map.of(ConsumerConfig.BOOTSTRAP_SERVERS_CONFIG, "localhost:9092"), "orders", "shipping");
    }

    public static void consume(Map<String, Object> connection, String topic, String group) {
        Map<String, Object> config = new HashMap<>(connection);
        // Consumers with the same id share the partitions, and the commits.
        config.put(ConsumerConfig.GROUP_ID_CONFIG, group);
        config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        config.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        config.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
        // By default, subscribing to a misspelt topic creates it.
        config.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);

        CompletableFuture<Void> closed = new CompletableFuture<>();
        try (var consumer = new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer())) {
            // Ctrl-C runs this hook, and the JVM ends when the hook does.
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                consumer.wakeup();
                closed.join();
            }));
            consumer.subscribe(List.of(topic));
            while (true) {
                for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofSeconds(1))) {
                    System.out.println(
                            "partition " + record.partition() + " offset " + record.offset() + ": " + record.value());
                }
                try {
                    consumer.commitSync(); // After the work, so a failure repeats records and loses none.
                } catch (RebalanceInProgressException | CommitFailedException partitionsAreMoving) {
                    System.out.println("The group is rebalancing, so this batch may come again.");
                }
            }
        } catch (WakeupException stopped) {
            // The consumer has closed and left its group, so the others take over its partitions at once.
        } finally {
            closed.complete(null);
        }
    }
}
