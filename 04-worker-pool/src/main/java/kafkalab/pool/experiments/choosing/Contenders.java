package kafkalab.pool.experiments.choosing;

import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntConsumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import kafkalab.pool.ConsumerThreadHandler;
import kafkalab.support.LoopThread;
import kafkalab.support.Polling;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;

/** The two sides of {@link ThreadsOrPool}. Each does the work once for every record, until it is closed. */
final class Contenders {
    private Contenders() {}

    static AutoCloseable pool(Map<String, Object> config, String topic, Runnable work) {
        return ConsumerThreadHandler.builder(config, new StringDeserializer(), new StringDeserializer())
                .topics(topic)
                .workers(ThreadsOrPool.THREADS)
                .start(record -> work.run());
    }

    /** A consumer on each thread. They commit nothing. {@code join} gets each one with its number. */
    static AutoCloseable consumers(
            Map<String, Object> config, int count, ObjIntConsumer<KafkaConsumer<?, ?>> join, Runnable work) {
        AtomicBoolean closing = new AtomicBoolean();
        IntConsumer loop = number -> {
            try (var consumer = new KafkaConsumer<String, String>(config)) {
                join.accept(consumer, number);
                while (!closing.get()) {
                    consumer.poll(Polling.TIMEOUT).forEach(record -> work.run());
                }
            }
        };
        List<LoopThread> threads = IntStream.range(0, count)
                .mapToObj(n -> LoopThread.start("consumer-" + n, () -> loop.accept(n), () -> closing.set(true)))
                .toList();
        return () -> threads.forEach(LoopThread::close);
    }
}
