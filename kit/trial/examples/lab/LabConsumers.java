import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import kafkalab.pool.ConsumerThreadHandler;
import kafkalab.pool.FailureAction;
import kafkalab.pool.experiments.steps.Setup;
import kafkalab.pool.experiments.steps.Step;
import kafkalab.support.history.History;
import kafkalab.threads.ConsumerGroup;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * The lab's own poll loops, on trial. The first argument is pool, group, pair, auto-commit or highest-offset. Further
 * ones, such as group.protocol=consumer, are consumer settings.
 */
public class LabConsumers {
    static final String TOPIC = System.getenv("KAFKA_TOPIC");
    static final String DEAD_LETTER_TOPIC = System.getenv("KAFKA_DEAD_LETTER_TOPIC");
    static final Map<String, Object> CONNECTION = Map.of("bootstrap.servers", System.getenv("KAFKA_BOOTSTRAP_SERVERS"));
    static final HttpClient HTTP = HttpClient.newHttpClient();
    static final int WORKERS = 4;

    static class BadOrder extends IOException {}

    public static void main(String[] args) throws Exception {
        Map<String, Object> config = new HashMap<>(CONNECTION);
        config.put("group.id", System.getenv("KAFKA_GROUP_ID"));
        for (String setting : List.of(args).subList(1, args.length)) {
            config.put(setting.split("=")[0], setting.split("=")[1]);
        }
        switch (args[0]) {
            case "pool" -> pool(config);
            case "group" -> group(config);
            case "pair" -> pair(config);
            case "auto-commit" -> losingStep(Step.AUTO_COMMIT, config);
            case "highest-offset" -> losingStep(Step.HIGHEST_OFFSET, config);
            default -> throw new IllegalArgumentException("There is no consumer " + args[0]);
        }
    }

    /** The pool retries, waits out an outage, and writes the dead letters. */
    static void pool(Map<String, Object> config) throws InterruptedException {
        var pool = ConsumerThreadHandler.builder(config, new StringDeserializer(), new StringDeserializer())
                .topics(TOPIC)
                .deadLetterTopic(DEAD_LETTER_TOPIC)
                .onFailure((record, cause, attempt) ->
                        cause instanceof BadOrder ? FailureAction.DEAD_LETTER : FailureAction.DEFAULT)
                .start(LabConsumers::post);
        closeAtExit(pool);
        pool.await();
    }

    static void group(Map<String, Object> config) throws InterruptedException {
        var group = ConsumerGroup.<String, String>start(2, withText(config), List.of(TOPIC), LabConsumers::ship);
        closeAtExit(group);
        group.await();
    }

    static void pair(Map<String, Object> config) {
        var pair = new kafkalab.pool.plain.ConsumerThreadHandler<String, String>(
                withText(config), TOPIC, Executors.newFixedThreadPool(WORKERS), LabConsumers::ship);
        Thread main = Thread.currentThread();
        closeAtExit(() -> {
            pair.stop();
            main.join();
        });
        pair.run();
    }

    /** They get the same careful handler, so that they fail only by their own flaws. */
    static void losingStep(Step step, Map<String, Object> config) {
        config.put("isolation.level", "read_committed");
        var listener = new History("unused").member("A");
        closeAtExit(step.start(
                new Setup(config, TOPIC, WORKERS, Thread::new, Duration.ofSeconds(1), listener, LabConsumers::ship)));
    }

    /** Returns only when the record is done, or safe in the dead-letter topic. */
    static void ship(ConsumerRecord<String, String> record) throws Exception {
        while (true) {
            try {
                post(record);
                return;
            } catch (BadOrder e) {
                try (var producer = new KafkaProducer<>(CONNECTION, new StringSerializer(), new StringSerializer())) {
                    producer.send(new ProducerRecord<>(DEAD_LETTER_TOPIC, record.key(), record.value())).get();
                }
                return;
            } catch (IOException serviceIsAway) {
                Thread.sleep(500);
            }
        }
    }

    static void post(ConsumerRecord<String, String> record) throws IOException, InterruptedException {
        URI service = URI.create(System.getenv("SERVICE_URL"));
        HttpRequest request = HttpRequest.newBuilder(service).POST(BodyPublishers.ofString(record.value())).build();
        int status = HTTP.send(request, BodyHandlers.discarding()).statusCode();
        if (status != 200) {
            throw status == 422 ? new BadOrder() : new IOException("The service answered " + status);
        }
    }

    static Map<String, Object> withText(Map<String, Object> config) {
        config.put("key.deserializer", StringDeserializer.class);
        config.put("value.deserializer", StringDeserializer.class);
        return config;
    }

    static void closeAtExit(AutoCloseable consumer) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            try {
                consumer.close();
            } catch (Exception e) {
                e.printStackTrace();
            }
        }));
    }
}
