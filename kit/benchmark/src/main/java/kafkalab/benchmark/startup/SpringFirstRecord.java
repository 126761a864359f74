package kafkalab.benchmark.startup;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kafkalab.support.Deadline;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.springframework.kafka.test.EmbeddedKafkaKraftBroker;

/** Lesson 01's first experiment on Spring's embedded broker, with the same shortened waits in the clients. */
final class SpringFirstRecord {
    private static final String TOPIC = "greetings";

    private SpringFirstRecord() {}

    public static void main(String[] args) throws IOException {
        PrivateNetwork.require();
        EmbeddedKafkaKraftBroker broker = new EmbeddedKafkaKraftBroker(1, 1, TOPIC);
        broker.afterPropertiesSet();
        try {
            Map<String, Object> connection =
                    Map.of(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, broker.getBrokersAsString());
            send(new HashMap<>(connection));
            System.out.println("decoded: " + receive(new HashMap<>(connection)));
        } finally {
            broker.destroy();
        }
        System.exit(0);
    }

    private static void send(Map<String, Object> config) {
        config.put(ProducerConfig.RETRY_BACKOFF_MS_CONFIG, 10);
        try (var producer = new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
            Deadline.get("the broker to take a record", producer.send(new ProducerRecord<>(TOPIC, "hello")));
        }
    }

    private static String receive(Map<String, Object> config) {
        config.put(ConsumerConfig.GROUP_ID_CONFIG, "first");
        config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        config.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 20);
        try (var consumer = new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer())) {
            consumer.subscribe(List.of(TOPIC));
            for (Deadline deadline = Deadline.waitingFor("the first record"); ; deadline.check()) {
                ConsumerRecords<String, String> records = consumer.poll(Duration.ofMillis(100));
                if (!records.isEmpty()) {
                    return records.iterator().next().value();
                }
            }
        }
    }
}
