package kafkalab.pool.broker;

import java.time.Duration;
import java.util.concurrent.FutureTask;
import kafkalab.support.Deadline;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** Sends about a thousand records a second over 50 keys, on a thread of its own, until it is closed. */
final class LiveProducer implements AutoCloseable {
    private final FutureTask<?> loop;
    private volatile boolean closing;

    LiveProducer(Rig rig) {
        loop = new FutureTask<>(() -> produce(rig), true);
        new Thread(loop, "live-producer").start();
    }

    private void produce(Rig rig) {
        try (KafkaProducer<String, String> producer =
                rig.lab().producer(new StringSerializer(), new StringSerializer())) {
            for (int n = 0; !closing; n++) {
                String key = "customer-" + n % 50;
                var unused = producer.send(new ProducerRecord<>(rig.topic(), key, "order-" + n), (sent, failure) -> {
                    if (failure == null) {
                        rig.history().produced(sent, key);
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
