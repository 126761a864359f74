import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import kafkalab.pool.ConsumerThreadHandler;
import kafkalab.pool.Ordering;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Somebody else's program, which library-check builds. It ships orders with the pool, and one always fails. */
public final class LibraryUser {
    private static final int ORDERS = 100;
    private static final int ATTEMPTS = 3;
    private static final int PATIENCE_SECONDS = 45;

    private final CountDownLatch calls = new CountDownLatch(ORDERS - 1 + ATTEMPTS);

    /** Takes the address of an empty broker. */
    public static void main(String[] args) throws Exception {
        Map<String, Object> connection = Map.of("bootstrap.servers", args[0]);
        try (Admin admin = Admin.create(connection)) {
            var topics = List.of(new NewTopic("orders", 3, (short) 1), new NewTopic("orders-dead", 1, (short) 1));
            admin.createTopics(topics).all().get(PATIENCE_SECONDS, TimeUnit.SECONDS);
            order(connection);
            new LibraryUser().shipAll(args[0]);
            long committed = committed(admin);
            if (committed != ORDERS) {
                throw new IllegalStateException("The pool committed " + committed + " of " + ORDERS + " orders");
            }
            System.out.println("The pool handled and committed " + committed + " orders.");
        }
    }

    private static void order(Map<String, Object> connection) {
        try (var producer = new KafkaProducer<>(connection, new StringSerializer(), new StringSerializer())) {
            for (int n = 0; n < ORDERS; n++) {
                producer.send(new ProducerRecord<>("orders", "customer-" + n % 10, "order-" + n));
            }
        }
    }

    private void shipAll(String broker) throws InterruptedException {
        Map<String, Object> config = Map.of("bootstrap.servers", broker, "group.id", "shipping");
        try (var pool = ConsumerThreadHandler.builder(config, new StringDeserializer(), new StringDeserializer())
                .topics("orders")
                .workers(64)
                .ordering(Ordering.KEY)
                .maxAttempts(ATTEMPTS)
                .retryBackoff(Duration.ofMillis(10), Duration.ofSeconds(1))
                .deadLetterTopic("orders-dead")
                .start(this::ship)) {
            if (!calls.await(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                throw new IllegalStateException(calls.getCount() + " calls never came. The pool: " + pool.snapshot());
            }
        }
    }

    private void ship(ConsumerRecord<String, String> record) {
        calls.countDown();
        if (record.value().equals("order-13")) {
            throw new IllegalStateException("No such address");
        }
    }

    private static long committed(Admin admin) throws Exception {
        var commits = admin.listConsumerGroupOffsets("shipping").partitionsToOffsetAndMetadata();
        return commits.get(PATIENCE_SECONDS, TimeUnit.SECONDS).values().stream()
                .mapToLong(OffsetAndMetadata::offset)
                .sum();
    }
}
