import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** The orders that each of library-check's programs reads. The name is that of their topic and of their group. */
record Shop(String broker, String name) {
    static final int ORDERS = 100;
    /** 0 + 1 + ... + 99. */
    static final long ALL_CENTS = 4950;

    static final int PATIENCE_SECONDS = 45;

    /** Takes a broker's address and a new name. The nth order is {@code {"cents":n}}. */
    static Shop open(String[] args) throws Exception {
        Shop shop = new Shop(args[0], args[1]);
        try (Admin admin = Admin.create(shop.connection());
                var producer = new KafkaProducer<>(shop.connection(), new StringSerializer(), new StringSerializer())) {
            var topics = List.of(new NewTopic(shop.name, 3, (short) 1), new NewTopic(shop.deadLetters(), 1, (short) 1));
            admin.createTopics(topics).all().get(PATIENCE_SECONDS, TimeUnit.SECONDS);
            for (int n = 0; n < ORDERS; n++) {
                producer.send(new ProducerRecord<>(shop.name, "customer-" + n % 10, "{\"cents\":" + n + "}"))
                        .get(PATIENCE_SECONDS, TimeUnit.SECONDS);
            }
        }
        return shop;
    }

    Map<String, Object> connection() {
        return Map.of("bootstrap.servers", broker, "linger.ms", 0);
    }

    Map<String, Object> consumerConfig() {
        return new HashMap<>(Map.of("bootstrap.servers", broker, "group.id", name));
    }

    String deadLetters() {
        return name + "-dead";
    }

    static void await(String what, long expected, Callable<Long> actual) throws Exception {
        long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
        for (long now = actual.call(); now != expected; now = actual.call()) {
            if (System.nanoTime() - end > 0) {
                throw new IllegalStateException(what + ": " + now + " after " + PATIENCE_SECONDS + " s, not " + expected);
            }
            Thread.sleep(20);
        }
        System.out.println(what + ": " + expected);
    }
}
