package kafkalab.oldvsnew.experiments.exactlyonce;

import java.util.List;
import java.util.Map;
import kafkalab.support.Deadline;
import kafkalab.support.Lab;
import kafkalab.support.Polling;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;

/** Writers and readers of Kafka transactions. */
public record TransactionalClients(Lab lab) {
    public KafkaProducer<String, String> producer(String transactionalId) {
        lab.requireLabBroker("would leave a transactional id behind");
        Map<String, Object> config = lab.connection();
        config.put(ProducerConfig.TRANSACTIONAL_ID_CONFIG, transactionalId);
        config.put(ProducerConfig.RETRY_BACKOFF_MS_CONFIG, 10); // The default is 100 ms.
        return new KafkaProducer<>(config, new StringSerializer(), new StringSerializer());
    }

    /** A commit or an abort returns once it is decided. Its markers reach the partitions a moment later. */
    public void awaitMarkers(String transactionalId) {
        Deadline.until("the markers of " + transactionalId, () -> {
            var request = lab.admin().describeTransactions(List.of(transactionalId));
            TransactionState state = Deadline.get("the state of a transaction", request.description(transactionalId))
                    .state();
            return state == TransactionState.COMPLETE_COMMIT || state == TransactionState.COMPLETE_ABORT;
        });
    }

    /** All that a reader with this {@code isolation.level} can see now. */
    public List<ConsumerRecord<String, String>> read(TopicPartition partition, String isolation) {
        var settings = lab.consumerSettings().with(ConsumerConfig.ISOLATION_LEVEL_CONFIG, isolation);
        try (var reader = new KafkaConsumer<String, String>(settings.toMap())) {
            reader.assign(List.of(partition));
            return Polling.toEnd(reader, () -> reader.poll(Polling.TIMEOUT));
        }
    }
}
