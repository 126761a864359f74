import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import kafkalab.pool.ConsumerThreadHandler;
import kafkalab.pool.Ordering;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.serialization.StringDeserializer;

/** Somebody else's program, written to the first release's manual. It ships orders, and one always fails. */
public final class PoolUser {
    private static final Set<String> shipped = ConcurrentHashMap.newKeySet();

    public static void main(String[] args) throws Exception {
        Shop shop = Shop.open(args);
        try (Admin admin = Admin.create(shop.connection());
                var pool = ConsumerThreadHandler.builder(
                                shop.consumerConfig(), new StringDeserializer(), new StringDeserializer())
                        .topics(shop.name())
                        .workers(64)
                        .ordering(Ordering.KEY)
                        .maxAttempts(3)
                        .retryBackoff(Duration.ofMillis(10), Duration.ofSeconds(1))
                        .deadLetterTopic(shop.deadLetters())
                        .start(PoolUser::ship)) {
            Shop.await("orders shipped", Shop.ORDERS - 1, () -> (long) shipped.size());
            Shop.await("orders committed", Shop.ORDERS, () -> committed(admin, shop.name()));
        }
    }

    private static void ship(ConsumerRecord<String, String> record) {
        if (record.value().equals("{\"cents\":13}")) {
            throw new IllegalStateException("No such address");
        }
        shipped.add(record.value());
    }

    private static long committed(Admin admin, String group) throws Exception {
        return admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata().get().values().stream()
                .mapToLong(OffsetAndMetadata::offset)
                .sum();
    }
}
