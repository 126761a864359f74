import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Map;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.kafka.annotation.KafkaListener;

/** A listener, and Spring Boot's defaults for all else. It loses records. */
@EnableAutoConfiguration
public class QuickStart {
    private final HttpClient http = HttpClient.newHttpClient();

    public static void main(String[] args) {
        SpringApplication application = new SpringApplication(QuickStart.class);
        application.setDefaultProperties(Map.of(
                "spring.config.name", "shipping", // Not lesson 03's application.yaml, which is on the class path.
                "logging.level.org.apache.kafka", "warn",
                "spring.kafka.bootstrap-servers", "${KAFKA_BOOTSTRAP_SERVERS}"));
        application.run(args);
    }

    @KafkaListener(topics = "${KAFKA_TOPIC}", groupId = "${KAFKA_GROUP_ID}")
    void ship(String order) throws Exception {
        URI service = URI.create(System.getenv("SERVICE_URL"));
        HttpRequest request = HttpRequest.newBuilder(service).POST(BodyPublishers.ofString(order)).build();
        int status = http.send(request, BodyHandlers.discarding()).statusCode();
        if (status != 200) {
            throw new IllegalStateException("The service answered " + status);
        }
    }
}
