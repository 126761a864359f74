package kafkalab.pool.experiments.failures;

import java.time.Duration;
import java.util.concurrent.FutureTask;
import kafkalab.pool.experiments.RecordedGroup;
import kafkalab.support.Deadline;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** Sends about a thousand records a second over 50 keys, on a thread of its own, until it is closed. */
final class LiveProducer implements AutoCloseable {
    private final FutureTask<?> loop;
    private volatile boolean closing;

    LiveProducer(RecordedGroup group) {
        loop = new FutureTask<>(() -> produce(group), true);
        new Thread(loop, "live-producer").start();
    }

    private void produce(RecordedGroup group) {
        try (KafkaProducer<String, String> producer =
                group.lab().producer(new StringSerializer(), new StringSerializer())) {
            for (int n = 0; !closing; n++) {
                String key = "customer-" + n % 50;
                var unused = producer.send(new ProducerRecord<>(group.topic(), key, "order-" + n), (sent, failure) -> {
                    if (failure == null) {
                        group.history().produced(sent, key);
                    }
                });
                if (n % 10 == 9) {
                    Deadline.pause(Duration.ofMillis(10));
                }
            }
        }
    }

    /** Returns once the broker has every record. */
    @Override
    public void close() {
        closing = true;
        Deadline.get("the live producer to stop", loop);
    }
}
