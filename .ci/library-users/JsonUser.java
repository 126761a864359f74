import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import kafkalab.deserializers.JsonDeserializer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;

/** Somebody else's program. It reads orders as records of its own. */
public final class JsonUser {
    public record Order(long cents) {}

    public static void main(String[] args) throws Exception {
        Shop shop = Shop.open(args);
        Map<String, Object> config = shop.consumerConfig();
        config.put("auto.offset.reset", "earliest");
        try (var consumer = new KafkaConsumer<>(config, new StringDeserializer(), new JsonDeserializer<>(Order.class))) {
            consumer.subscribe(List.of(shop.name()));
            AtomicLong cents = new AtomicLong();
            Shop.await("cents read", Shop.ALL_CENTS, () -> {
                consumer.poll(Duration.ofMillis(100)).forEach(record -> cents.addAndGet(record.value().cents()));
                return cents.get();
            });
        }
    }
}
