package kafkalab.threads.spring;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.stereotype.Component;

/** One bean serves all three consumer threads, so its state must be thread-safe. */
@Component
final class OrderListener {
    private final Queue<Order> orders = new ConcurrentLinkedQueue<>();

    @KafkaListener(topics = "${orders.topic}")
    void onOrder(Order order) {
        orders.add(order);
    }

    List<Order> orders() {
        return List.copyOf(orders);
    }
}
