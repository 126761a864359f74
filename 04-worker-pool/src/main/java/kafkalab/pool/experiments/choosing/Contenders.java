package kafkalab.pool.experiments.choosing;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import kafkalab.pool.ConsumerThreadHandler;
import kafkalab.pool.experiments.Meter;
import kafkalab.pool.experiments.Speed;
import kafkalab.support.Deadline;
import kafkalab.support.Topics;
import kafkalab.support.cluster.ClientConfigFile;
import kafkalab.support.process.ChildJvm;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

/** The two sides of {@link ThreadsOrPool}. Each reads the whole topic, and calls {@code work} for every record. */
public record Contenders(Map<String, Object> connection, String topic, int records) {
    public static final int PARTITIONS = 3;
    public static final int WORKERS = 32;
    static final String RESULT = "records a second: ";

    /**
     * Races with a handler that only counts, and prints each side's best round. Takes the connection file, the topic,
     * its number of records, and a new group for each round. The first rounds warm the JVM up.
     */
    public static void main(String[] args) {
        ChildJvm.followParent(command -> {});
        Map<String, Object> connection = ClientConfigFile.load(Path.of(args[0]));
        Contenders contenders = new Contenders(connection, args[1], Integer.parseInt(args[2]));
        double threads = 0;
        double pool = 0;
        for (String group : List.of(args).subList(3, args.length)) {
            threads = Math.max(threads, contenders.threads(Meter::count).perSecond());
            pool = Math.max(pool, contenders.pool(group, Meter::count).perSecond());
        }
        System.out.println(RESULT + threads);
        System.out.println(RESULT + pool);
    }

    Speed pool(String group, Consumer<Meter> work) {
        Meter meter = new Meter(records);
        Map<String, Object> config = new HashMap<>(connection);
        config.put(ConsumerConfig.GROUP_ID_CONFIG, group);
        try (var pool = ConsumerThreadHandler.builder(config, new StringDeserializer(), new StringDeserializer())
                .topics(topic)
                .workers(WORKERS)
                .start(record -> work.accept(meter))) {
            return meter.await();
        }
    }

    Speed threads(Consumer<Meter> work) {
        Meter meter = new Meter(records);
        List<CompletableFuture<Void>> threads = Topics.partitions(topic, PARTITIONS).stream()
                .map(partition -> CompletableFuture.runAsync(
                        () -> consume(partition, meter, work), loop -> new Thread(loop).start()))
                .toList();
        threads.forEach(thread -> Deadline.get("a consumer thread to end", thread));
        return meter.await();
    }

    /** A partition each is where a group of three settles. Assigning them keeps rebalances out of the timing. */
    private void consume(TopicPartition partition, Meter meter, Consumer<Meter> work) {
        Map<String, Object> config = new HashMap<>(connection);
        config.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 100); // The same as the pool's.
        try (var consumer = new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer())) {
            consumer.assign(List.of(partition));
            consumer.seek(partition, 0);
            for (Deadline deadline = Deadline.waitingFor("every record"); !meter.isDone(); deadline.check()) {
                consumer.poll(Duration.ofMillis(20)).forEach(record -> work.accept(meter));
            }
        }
    }
}
