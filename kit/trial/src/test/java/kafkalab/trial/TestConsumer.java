package kafkalab.trial;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import kafkalab.support.Deadline;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** A right consumer with one flaw, or none. It exits on any failure that it does not expect. */
enum TestConsumer {
    RIGHT,
    COMMITS_FIRST,
    IGNORES_KEYS,
    IGNORES_REFUSALS,
    MAKES_DEAD_LETTERS_OF_ALL_REFUSALS,
    READS_UNCOMMITTED,
    STARTS_AT_THE_END,
    JOINS_ANOTHER_GROUP;

    private static final Map<String, String> ENV = System.getenv();

    /** A killed JVM cannot tidy up, so it writes only in the given folder. */
    List<String> command(Path temp) {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-Djava.io.tmpdir=" + temp,
                TestConsumer.class.getName(),
                name(),
                "{service-url}");
    }

    public static void main(String[] args) throws Exception {
        valueOf(args[0]).consume(URI.create(args[1]));
    }

    private void consume(URI service) throws Exception {
        var threads = Executors.newCachedThreadPool();
        try (var consumer = new KafkaConsumer<>(config(), new StringDeserializer(), new StringDeserializer())) {
            if (this == COMMITS_FIRST) {
                Deadline.pause(Duration.ofSeconds(3)); // A slow start.
            }
            consumer.subscribe(List.of(ENV.get("KAFKA_TOPIC")));
            while (true) {
                var batch = consumer.poll(Duration.ofMillis(100));
                if (this == COMMITS_FIRST && !batch.isEmpty()) {
                    consumer.commitSync(batch.nextOffsets());
                    Deadline.pause(
                            Duration.ofMillis(300)); // Long enough for the lab to see the commit before the call.
                }
                for (ConsumerRecord<String, String> record : batch) {
                    if (this == IGNORES_KEYS) {
                        var unused = threads.submit(() -> post(service, record));
                    } else {
                        ship(service, record);
                    }
                }
                consumer.commitSync(batch.nextOffsets());
            }
        }
    }

    private Map<String, Object> config() {
        return Map.of(
                "bootstrap.servers",
                ENV.get("KAFKA_BOOTSTRAP_SERVERS"),
                "group.id",
                this == JOINS_ANOTHER_GROUP ? "billing" : ENV.get("KAFKA_GROUP_ID"),
                "enable.auto.commit",
                false,
                "heartbeat.interval.ms",
                100,
                "auto.offset.reset",
                this == STARTS_AT_THE_END ? "latest" : "earliest",
                "isolation.level",
                this == READS_UNCOMMITTED ? "read_uncommitted" : "read_committed");
    }

    private void ship(URI service, ConsumerRecord<String, String> record) throws Exception {
        int status = post(service, record);
        if (status == 200 || this == IGNORES_REFUSALS) {
            return;
        } else if (status != 422 && this != MAKES_DEAD_LETTERS_OF_ALL_REFUSALS) {
            throw new IOException("The service answered " + status);
        }
        Map<String, Object> config = Map.of("bootstrap.servers", ENV.get("KAFKA_BOOTSTRAP_SERVERS"));
        try (var producer = new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
            producer.send(new ProducerRecord<>(ENV.get("KAFKA_DEAD_LETTER_TOPIC"), record.value()))
                    .get();
        }
    }

    private static int post(URI service, ConsumerRecord<String, String> record) throws IOException {
        HttpURLConnection call = (HttpURLConnection) service.toURL().openConnection();
        call.setDoOutput(true);
        call.getOutputStream().write(record.value().getBytes(UTF_8));
        try {
            return call.getResponseCode();
        } finally {
            call.disconnect();
        }
    }
}
