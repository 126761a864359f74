package kafkalab.threads.spring;

import kafkalab.threads.experiments.spring.SpringBoot;
import java.util.List;
import kafkalab.support.Experiment;
import kafkalab.support.Lesson;
import kafkalab.support.run.LessonCommand;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.kafka.listener.DeadLetterPublishingRecoverer;
import org.springframework.kafka.listener.DefaultErrorHandler;
import org.springframework.util.backoff.FixedBackOff;

/** Reads JSON orders on three threads. Everything about its consumers is in {@code application.yaml}. */
@SpringBootApplication(proxyBeanMethods = false)
public class OrdersApplication {
    /**
     * Gives the application a broker, a topic and some orders, and takes the options of any lesson. At work, where those
     * exist already, this method is {@code SpringApplication.run(OrdersApplication.class, args)}.
     */
    public static void main(String[] args) {
        List<Experiment<?>> experiments = List.of(new SpringBoot());
        System.exit(LessonCommand.run(new Lesson("03-multi-consumer-threads", "Spring Boot", experiments), args));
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
