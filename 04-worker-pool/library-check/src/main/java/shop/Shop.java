package shop;

import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import kafkalab.pool.ConsumerThreadHandler;
import kafkalab.pool.Ordering;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Sends some orders to the broker at the given address, and ships them with the pool. */
public final class Shop {
    private static final int ORDERS = 100;

    private Shop() {}

    public static void main(String[] args) throws InterruptedException {
        order(args[0]);
        CountDownLatch shipped = new CountDownLatch(ORDERS);
        Map<String, Object> config = Map.of("bootstrap.servers", args[0], "group.id", "shipping");
        try (ConsumerThreadHandler<String, String> pool =
                ConsumerThreadHandler.builder(config, new StringDeserializer(), new StringDeserializer())
                        .topics("orders")
                        .workers(64)
                        .ordering(Ordering.KEY)
                        .deadLetterTopic("orders-dead")
                        .start(record -> shipped.countDown())) {
            if (!shipped.await(45, TimeUnit.SECONDS)) {
                throw new IllegalStateException("After 45 s, " + shipped.getCount() + " orders are not shipped");
            }
        }
        System.out.println("Shipped " + ORDERS + " orders.");
    }

    private static void order(String broker) {
        Map<String, Object> config = Map.of("bootstrap.servers", broker);
        try (var producer = new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
            for (int n = 0; n < ORDERS; n++) {
                producer.send(new ProducerRecord<>("orders", "customer-" + n % 10, "order-" + n));
            }
        }
    }
}
