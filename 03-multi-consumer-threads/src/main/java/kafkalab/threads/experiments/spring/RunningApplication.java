package kafkalab.threads.experiments.spring;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kafkalab.support.Deadline;
import kafkalab.support.Lab;
import kafkalab.support.Polling;
import kafkalab.support.process.Cleanup;
import kafkalab.threads.spring.Order;
import kafkalab.threads.spring.OrderListener;
import kafkalab.threads.spring.OrdersApplication;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;

/** {@link OrdersApplication}, started on the lab's cluster as a guest in the lab's JVM. */
public record RunningApplication(Lab lab, ConfigurableApplicationContext context, String topic, String group)
        implements AutoCloseable {
    public static RunningApplication start(Lab lab, String topic, Class<?>... moreBeans) {
        // Boot would reset Logback, and send the embedded broker's log to the console.
        System.setProperty(LoggingSystem.SYSTEM_PROPERTY, LoggingSystem.NONE);
        String group = lab.group("spring");
        Map<String, Object> overrides = new HashMap<>();
        lab.connection().forEach((name, value) -> overrides.put("spring.kafka.properties[" + name + "]", value));
        overrides.put("spring.kafka.bootstrap-servers", lab.cluster().address());
        overrides.put("spring.kafka.consumer.group-id", group);
        overrides.put("orders.topic", topic);
        // For a quick lesson. The defaults are 3 s and 500 ms.
        overrides.put("spring.kafka.consumer.heartbeat-interval", "100ms");
        overrides.put("spring.kafka.consumer.fetch-max-wait", "50ms");

        SpringApplication application = new SpringApplication(OrdersApplication.class);
        application.addPrimarySources(List.of(moreBeans));
        application.setRegisterShutdownHook(false); // The lab's own hook closes things in order.
        // At the root of the jar, Spring would apply the file to every application that depends on this lesson.
        application.setDefaultProperties(
                Map.of("spring.config.location", "classpath:/kafkalab/threads/spring/application.yaml"));
        StandardEnvironment environment = new StandardEnvironment();
        // A SPRING_KAFKA_... variable left over from work could point the consumers at a real cluster.
        environment.getPropertySources().remove(StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME);
        environment.getPropertySources().addFirst(new MapPropertySource("lab", overrides));
        application.setEnvironment(environment);
        return new RunningApplication(lab, application.run(), topic, group);
    }

    public void awaitCommit(long offset) {
        Deadline.until(
                "Spring to commit offset " + offset,
                () -> lab.groups().committed(group).containsValue(offset));
    }

    public List<Order> orders() {
        return context.getBean(OrderListener.class).orders();
    }

    public List<String> deadLetters() {
        try (var consumer =
                new KafkaConsumer<String, String>(lab.consumerSettings().toMap())) {
            consumer.assign(List.of(new TopicPartition(topic + "-dlt", 0)));
            return Polling.toEnd(consumer, () -> consumer.poll(Polling.TIMEOUT)).stream()
                    .map(ConsumerRecord::value)
                    .toList();
        }
    }

    @Override
    public void close() {
        Cleanup.despiteInterrupt(context::close); // After Ctrl-C, Spring would not wait for its consumers.
    }
}
