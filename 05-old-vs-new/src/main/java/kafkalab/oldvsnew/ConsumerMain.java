package kafkalab.oldvsnew;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.StringDeserializer;

/** A whole consumer of today. The comments say what each step was for the old high-level consumer. */
public final class ConsumerMain {
    private ConsumerMain() {}

    public static void main(String[] args) {
        // The lab takes over here: it starts a broker, and runs consume and the experiments. Delete this in your copy.
        kafkalab.oldvsnew.experiments.Experiments.runAndExit(args);
        // Was zookeeper.connect. Today a client knows only brokers.
        consume(Map.of(ConsumerConfig.BOOTSTRAP_SERVERS_CONFIG, "localhost:9092"), "orders", "billing");
    }

    public static void consume(Map<String, Object> connection, String topic, String group) {
        Map<String, Object> config = new HashMap<>(connection);
        config.put(ConsumerConfig.GROUP_ID_CONFIG, group); // Was a path in ZooKeeper: /consumers/billing.
        config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest"); // Was "smallest".
        config.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false); // Was auto.commit.enable, which is now ignored.
        // New since. The default also returns the records of transactions that were aborted.
        config.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");

        var text = new StringDeserializer(); // Was a Decoder.
        CompletableFuture<Void> closed = new CompletableFuture<>();
        try (var consumer = new KafkaConsumer<>(config, text, text)) { // Was createJavaConsumerConnector.
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                consumer.wakeup(); // Was shutdown(). Today only the polling thread may close.
                closed.join();
            }));
            consumer.subscribe(List.of(topic)); // Was createMessageStreams.
            while (true) {
                // Was an iterator that blocked, for each stream.
                for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofSeconds(1))) {
                    System.out.println("offset " + record.offset() + ": " + record.value());
                }
                consumer.commitSync(); // Was commitOffsets, which wrote to ZooKeeper.
            }
        } catch (WakeupException ctrlC) {
            // The consumer has closed, and left its group.
        } finally {
            closed.complete(null);
        }
    }
}
