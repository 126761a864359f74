package kafkalab.benchmark.speed.contenders;

import org.springframework.kafka.core.DefaultKafkaConsumerFactory;
import org.springframework.kafka.listener.ConcurrentMessageListenerContainer;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.MessageListener;

/** Spring Kafka's concurrent container, with a consumer for each partition. */
final class SpringContainer {
    private SpringContainer() {}

    static AutoCloseable start(Setup setup) {
        ContainerProperties properties = new ContainerProperties(setup.topic());
        MessageListener<String, byte[]> listener = record -> setup.handler().accept(record.value());
        properties.setMessageListener(listener);
        // By default it waits for a commit after every poll.
        properties.setAckMode(ContainerProperties.AckMode.TIME);
        properties.setAckTime(Setup.COMMIT_INTERVAL.toMillis());
        var container = new ConcurrentMessageListenerContainer<String, byte[]>(
                new DefaultKafkaConsumerFactory<>(setup.forConsumer()), properties);
        container.setConcurrency(setup.partitions());
        container.start();
        return container::stop;
    }
}
