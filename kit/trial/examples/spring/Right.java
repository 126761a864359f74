import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.kafka.listener.DeadLetterPublishingRecoverer;
import org.springframework.kafka.listener.DefaultErrorHandler;
import org.springframework.util.backoff.FixedBackOff;

/** The same listener with two settings and an error handler. */
@EnableAutoConfiguration
public class Right {
    static class BadOrder extends RuntimeException {}

    private final HttpClient http = HttpClient.newHttpClient();

    public static void main(String[] args) {
        SpringApplication application = new SpringApplication(Right.class);
        application.setDefaultProperties(Map.of(
                "spring.config.name", "shipping", // Not lesson 03's application.yaml, which is on the class path.
                "logging.level.org.apache.kafka", "warn",
                "spring.kafka.bootstrap-servers", "${KAFKA_BOOTSTRAP_SERVERS}",
                "spring.kafka.consumer.auto-offset-reset", "earliest",
                "spring.kafka.consumer.isolation-level", "read_committed"));
        application.run(args);
    }

    /** The default tries ten times, logs the record and commits past it. This never gives up on a good record. */
    @Bean
    DefaultErrorHandler errorHandler(KafkaTemplate<?, ?> template) {
        TopicPartition anyPartition = new TopicPartition(System.getenv("KAFKA_DEAD_LETTER_TOPIC"), -1);
        DefaultErrorHandler handler = new DefaultErrorHandler(
                new DeadLetterPublishingRecoverer(template, (record, failure) -> anyPartition),
                new FixedBackOff(500, FixedBackOff.UNLIMITED_ATTEMPTS));
        handler.addNotRetryableExceptions(BadOrder.class);
        return handler;
    }

    @KafkaListener(topics = "${KAFKA_TOPIC}", groupId = "${KAFKA_GROUP_ID}")
    void ship(String order) throws Exception {
        URI service = URI.create(System.getenv("SERVICE_URL"));
        HttpRequest request = HttpRequest.newBuilder(service).POST(BodyPublishers.ofString(order)).build();
        int status = http.send(request, BodyHandlers.discarding()).statusCode();
        if (status == 422) {
            throw new BadOrder();
        } else if (status != 200) {
            throw new IllegalStateException("The service answered " + status);
        }
    }
}
