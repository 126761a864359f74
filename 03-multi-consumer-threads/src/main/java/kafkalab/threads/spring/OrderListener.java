package kafkalab.threads.spring;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.stereotype.Component;

/** Keeps the latest order of each key. One bean serves all three consumer threads, so its state must be thread-safe. */
@Component
public final class OrderListener {
    private final Map<String, Order> orders = new ConcurrentSkipListMap<>();

    @KafkaListener(topics = "${orders.topic}")
    void onOrder(ConsumerRecord<@Nullable String, @Nullable Order> record) {
        String key = record.key();
        Order order = record.value();
        if (order != null) {
            orders.put(key != null ? key : String.valueOf(order.id()), order);
        } else if (key != null) {
            orders.remove(key); // A tombstone. Spring would refuse to pass it to a parameter of type Order.
        }
    }

    public List<Order> orders() {
        return List.copyOf(orders.values());
    }
}
