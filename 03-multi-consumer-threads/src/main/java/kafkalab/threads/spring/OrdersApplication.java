package kafkalab.threads.spring;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.kafka.listener.DeadLetterPublishingRecoverer;
import org.springframework.kafka.listener.DefaultErrorHandler;
import org.springframework.util.backoff.FixedBackOff;

/** Reads JSON orders on three threads. Everything about its consumers is in {@code application.yaml}. */
@SpringBootApplication(proxyBeanMethods = false)
public class OrdersApplication {
    public static void main(String[] args) {
        // The lab takes over here: it supplies a broker, a topic and some orders. Delete this in your copy.
        kafkalab.threads.experiments.Experiments.runSpringBootAndExit(args);
        SpringApplication.run(OrdersApplication.class, args);
    }

    /**
     * Spring's default tries a failing listener ten times, and then logs the record and commits past it. This one keeps
     * trying each second. What Spring never retries goes to the topic {@code <topic>-dlt}: a record that cannot be
     * decoded, and one on which the listener throws {@code ClassCastException} or a conversion error.
     */
    @Bean
    DefaultErrorHandler errorHandler(KafkaTemplate<?, ?> template) {
        return new DefaultErrorHandler(
                new DeadLetterPublishingRecoverer(template), new FixedBackOff(1_000, FixedBackOff.UNLIMITED_ATTEMPTS));
    }
}
