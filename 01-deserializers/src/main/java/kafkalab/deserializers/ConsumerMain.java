package kafkalab.deserializers;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.LongDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;

/** A whole consumer: it prints payments, whose keys are text and whose values are numbers, until Ctrl-C. */
public final class ConsumerMain {
    private ConsumerMain() {}

    public static void main(String[] args) {
        // The lab takes over here: it starts a broker, and runs consume and the experiments. Delete this in your copy.
        kafkalab.deserializers.experiments.Experiments.runAndExit(args);
        consume(Map.of(ConsumerConfig.BOOTSTRAP_SERVERS_CONFIG, "localhost:9092"), "payments", "billing");
    }

    public static void consume(Map<String, Object> connection, String topic, String group) {
        Map<String, Object> config = new HashMap<>(connection);
        config.put(ConsumerConfig.GROUP_ID_CONFIG, group);
        // Kafka stores bytes. These two must match the producer's serializers.
        config.put(ConsumerConfig.KEY_DESERIALIZER_CLASS_CONFIG, StringDeserializer.class);
        config.put(ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG, LongDeserializer.class);
        // The default, latest, skips what was sent before the group's first start.
        config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        // The default, true, can commit records that were never handled.
        config.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        // The default, read_uncommitted, also delivers what a producer sent in a transaction that it then aborted.
        config.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");

        CompletableFuture<Void> closed = new CompletableFuture<>();
        try (var consumer = new KafkaConsumer<String, Long>(config)) {
            // Ctrl-C runs this hook, and the JVM ends when the hook does.
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                consumer.wakeup();
                closed.join();
            }));
            consumer.subscribe(List.of(topic));
            while (true) {
                ConsumerRecords<String, Long> records = consumer.poll(Duration.ofSeconds(1));
                for (ConsumerRecord<String, Long> record : records) {
                    System.out.println("offset " + record.offset() + ": " + record.key() + " paid " + record.value());
                }
                consumer.commitSync();
            }
        } catch (WakeupException stopped) {
            // The consumer has closed, and left its group. A batch whose commit was cut short will come again.
        } finally {
            closed.complete(null);
        }
    }
}
