package kafkalab.pool.solutions;

import java.util.Map;
import kafkalab.pool.ConsumerThreadHandler;
import kafkalab.pool.PoolBuilder;
import kafkalab.pool.exercises.ShipOrdersExercise.Shipping;
import kafkalab.pool.exercises.ShipOrdersExercise.Warehouse;
import kafkalab.support.exercise.AlsoRight;
import kafkalab.support.exercise.Wrong;
import org.apache.kafka.common.serialization.StringDeserializer;

public class ShipOrdersAnswers {
    @Wrong("never tried it again")
    public static class SwallowsTheFailure implements Shipping {
        @Override
        public ConsumerThreadHandler<String, String> start(
                Map<String, Object> config, String topic, String dead, Warehouse warehouse) {
            return pool(config, topic)
                    .maxAttempts(3)
                    .deadLetterTopic(dead)
                    .start(order ->
                            warehouse.ship(order).exceptionally(failure -> null).join());
        }
    }

    @Wrong("no deadLetterTopic is set")
    public static class HasNoDeadLetterTopic implements Shipping {
        @Override
        public ConsumerThreadHandler<String, String> start(
                Map<String, Object> config, String topic, String dead, Warehouse warehouse) {
            return pool(config, topic)
                    .maxAttempts(3)
                    .start(order -> warehouse.ship(order).join());
        }
    }

    @Wrong("times, not 3")
    public static class KeepsTheDefaultAttempts implements Shipping {
        @Override
        public ConsumerThreadHandler<String, String> start(
                Map<String, Object> config, String topic, String dead, Warehouse warehouse) {
            return pool(config, topic)
                    .deadLetterTopic(dead)
                    .start(order -> warehouse.ship(order).join());
        }
    }

    @AlsoRight
    public static class RetriesInTheHandler implements Shipping {
        @Override
        public ConsumerThreadHandler<String, String> start(
                Map<String, Object> config, String topic, String dead, Warehouse warehouse) {
            return pool(config, topic)
                    .maxAttempts(1)
                    .deadLetterTopic(dead)
                    .start(order -> warehouse
                            .ship(order)
                            .exceptionallyCompose(first -> warehouse.ship(order))
                            .exceptionallyCompose(second -> warehouse.ship(order))
                            .join());
        }
    }

    @AlsoRight
    public static class HasOneWorker implements Shipping {
        @Override
        public ConsumerThreadHandler<String, String> start(
                Map<String, Object> config, String topic, String dead, Warehouse warehouse) {
            return pool(config, topic)
                    .workers(1)
                    .maxAttempts(3)
                    .deadLetterTopic(dead)
                    .start(order -> warehouse.ship(order).join());
        }
    }

    private static PoolBuilder<String, String> pool(Map<String, Object> config, String topic) {
        return ConsumerThreadHandler.builder(config, new StringDeserializer(), new StringDeserializer())
                .topics(topic);
    }
}
