package kafkalab.pool.experiments.failures;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import kafkalab.pool.RecordHandler;
import kafkalab.pool.experiments.RecordedGroup;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.Polling;
import kafkalab.support.Topics;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import kafkalab.support.history.DeadLetterRecording;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.errors.SerializationException;

/** One record in twenty always throws, and one cannot be decoded. */
public record DeadLetterTopic(GroupMode mode) implements Experiment<DeadLetterTopic.Result> {
    @Override
    public String name() {
        return "dead-letters";
    }

    @Override
    public String question() {
        return "Some records can never succeed. How often are they tried, and where do they end up?";
    }

    @Override
    public Result run(Lab lab) {
        RecordedGroup group = RecordedGroup.of(lab, mode, "orders", 1);
        String dead = lab.topic("dead", 1);
        group.send(10, 60);
        AtomicInteger shipped = new AtomicInteger();
        RecordHandler<String, String> ship = group.recorded("A", record -> {
            if (record.offset() % 20 == 5) {
                throw new IllegalStateException("No such address");
            }
            shipped.incrementAndGet();
        });
        var recording = DeadLetterRecording.settings(group.history().member("A"));
        try (var pool = group.pool("A", DeadLetterTopic::decode)
                .maxAttempts(3)
                .retryBackoff(Duration.ofMillis(10), Duration.ofMillis(100))
                .deadLetterTopic(dead, recording)
                .start(ship)) {
            group.awaitAllCommitted();
        }
        return new Result(shipped.get(), readLetters(lab, dead), group.commit().offset());
    }

    private static String decode(String topic, byte[] bytes) {
        String order = new String(bytes, UTF_8);
        if (order.equals("order-12")) {
            throw new SerializationException("Not an order");
        }
        return order;
    }

    private static List<Letter> readLetters(Lab lab, String topic) {
        try (var consumer =
                new KafkaConsumer<String, String>(lab.consumerSettings().toMap())) {
            consumer.assign(Topics.partitions(topic, 1));
            return Polling.toEnd(consumer, () -> consumer.poll(Polling.TIMEOUT)).stream()
                    .map(Letter::of)
                    .sorted(Comparator.comparingLong(Letter::offset))
                    .toList();
        }
    }

    /** A dead letter's value, and what its headers say. */
    public record Letter(long offset, String value, int attempts, String cause) {
        static Letter of(ConsumerRecord<String, String> record) {
            return new Letter(
                    Long.parseLong(header(record, "offset")),
                    record.value(),
                    Integer.parseInt(header(record, "attempts")),
                    header(record, "exception").replaceFirst(".*\\.", "") + ": " + header(record, "message"));
        }

        private static String header(ConsumerRecord<?, ?> record, String name) {
            return new String(record.headers().lastHeader("dead-letter." + name).value(), UTF_8);
        }
    }

    /** How many records succeeded, the dead letters, and the group's commit. */
    public record Result(int shipped, List<Letter> letters, long committed) implements Observation {
        @Override
        public void narrate(Narrator out) {
            Table table = new Table("offset", "value", "attempts", "cause");
            letters.forEach(letter -> table.row(letter.offset(), letter.value(), letter.attempts(), letter.cause()));
            out.table(table);
            out.answer(
                    "%d records succeeded, %d became dead letters, and the commit is %d.",
                    shipped, letters.size(), committed);
        }
    }
}
