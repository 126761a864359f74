import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * Commits each batch after the work. It has no shutdown hook, so a stop repeats the batch in hand, and loses nothing.
 * Arguments such as group.protocol=consumer are more consumer settings.
 */
public class Right {
    static final HttpClient HTTP = HttpClient.newHttpClient();

    public static void main(String[] args) throws Exception {
        Map<String, Object> connection = Map.of("bootstrap.servers", System.getenv("KAFKA_BOOTSTRAP_SERVERS"));
        Map<String, Object> config = new HashMap<>(connection);
        config.put("group.id", System.getenv("KAFKA_GROUP_ID"));
        config.put("enable.auto.commit", false); // Or close() would commit the rest of a batch that failed.
        config.put("auto.offset.reset", "earliest"); // Or a new partition would be read from its end.
        config.put("isolation.level", "read_committed"); // Or aborted records would be shipped.
        for (String setting : args) {
            config.put(setting.split("=")[0], setting.split("=")[1]);
        }
        try (var consumer = new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer());
                var deadLetters = new KafkaProducer<>(connection, new StringSerializer(), new StringSerializer())) {
            consumer.subscribe(List.of(System.getenv("KAFKA_TOPIC")));
            while (true) {
                ConsumerRecords<String, String> batch = consumer.poll(Duration.ofMillis(100));
                for (ConsumerRecord<String, String> record : batch) {
                    ship(record, deadLetters);
                }
                try {
                    consumer.commitSync(batch.nextOffsets());
                } catch (CommitFailedException | RebalanceInProgressException e) {
                    System.err.println("The group has moved on, so this batch may be repeated. The next poll rejoins.");
                }
            }
        }
    }

    /** Returns only when the record is done, or safe in the dead-letter topic. */
    static void ship(ConsumerRecord<String, String> record, KafkaProducer<String, String> deadLetters)
            throws IOException, InterruptedException, ExecutionException {
        for (int status = post(record.value()); status != 200; status = post(record.value())) {
            if (status == 422) {
                String topic = System.getenv("KAFKA_DEAD_LETTER_TOPIC");
                deadLetters.send(new ProducerRecord<>(topic, record.key(), record.value())).get();
                return;
            }
            Thread.sleep(500);
        }
    }

    static int post(String order) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(System.getenv("SERVICE_URL")))
                .timeout(Duration.ofSeconds(30))
                .POST(BodyPublishers.ofString(order))
                .build();
        return HTTP.send(request, BodyHandlers.discarding()).statusCode();
    }
}
