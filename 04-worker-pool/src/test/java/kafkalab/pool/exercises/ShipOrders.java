package kafkalab.pool.exercises;

import java.util.Map;
import kafkalab.pool.ConsumerThreadHandler;
import kafkalab.pool.exercises.ShipOrdersExercise.Shipping;
import kafkalab.pool.exercises.ShipOrdersExercise.Warehouse;
import org.apache.kafka.common.serialization.StringDeserializer;

/**
 * This service uses the real pool, and still loses orders. Repair it.
 *
 * <p>{@code warehouse.ship(order)} returns a future at once. The future completes when the order is shipped, or fails
 * if the warehouse refuses it.
 *
 * <ul>
 *   <li>An order that is refused is tried again, three times in all.
 *   <li>After three refusals it goes to {@code deadLetterTopic}, and the pool carries on.
 *   <li>A customer's orders are shipped in order. The key is the customer.
 * </ul>
 */
public class ShipOrders implements Shipping {
    @Override
    public ConsumerThreadHandler<String, String> start(
            Map<String, Object> config, String topic, String deadLetterTopic, Warehouse warehouse) {
        return ConsumerThreadHandler.builder(config, new StringDeserializer(), new StringDeserializer())
                .topics(topic)
                .start(order -> {
                    var unused = warehouse.ship(order);
                });
    }
}
