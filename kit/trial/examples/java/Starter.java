import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;

/** A start for your own consumer: the usual first poll loop, on Kafka's defaults. It loses records. */
public class Starter {
    static final HttpClient HTTP = HttpClient.newHttpClient();

    public static void main(String[] args) throws Exception {
        Properties config = new Properties();
        config.put("bootstrap.servers", System.getenv("KAFKA_BOOTSTRAP_SERVERS"));
        config.put("group.id", System.getenv("KAFKA_GROUP_ID"));
        try (var consumer = new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer())) {
            consumer.subscribe(List.of(System.getenv("KAFKA_TOPIC")));
            while (true) {
                for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofMillis(100))) {
                    int status = post(record.value());
                    if (status != 200) {
                        throw new IllegalStateException("The service answered " + status);
                    }
                }
            }
        }
    }

    static int post(String order) throws Exception {
        URI service = URI.create(System.getenv("SERVICE_URL"));
        HttpRequest request = HttpRequest.newBuilder(service).POST(BodyPublishers.ofString(order)).build();
        return HTTP.send(request, BodyHandlers.discarding()).statusCode();
    }
}
