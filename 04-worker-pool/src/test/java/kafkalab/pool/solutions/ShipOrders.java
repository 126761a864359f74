package kafkalab.pool.solutions;

import java.util.Map;
import java.util.concurrent.TimeUnit;
import kafkalab.pool.ConsumerThreadHandler;
import kafkalab.pool.exercises.ShipOrdersExercise.Shipping;
import kafkalab.pool.exercises.ShipOrdersExercise.Warehouse;
import org.apache.kafka.common.serialization.StringDeserializer;

public class ShipOrders implements Shipping {
    @Override
    public ConsumerThreadHandler<String, String> start(
            Map<String, Object> config, String topic, String deadLetterTopic, Warehouse warehouse) {
        return ConsumerThreadHandler.builder(config, new StringDeserializer(), new StringDeserializer())
                .topics(topic)
                .maxAttempts(3)
                .deadLetterTopic(deadLetterTopic)
                // Returning means finished, so wait. The pool has no time limit for a record, so set one here.
                .start(order -> warehouse.ship(order).get(30, TimeUnit.SECONDS));
    }
}
