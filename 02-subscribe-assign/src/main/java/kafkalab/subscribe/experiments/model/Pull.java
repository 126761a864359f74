package kafkalab.subscribe.experiments.model;

import static kafkalab.support.Polling.TIMEOUT;

import java.time.Duration;
import java.util.List;
import kafkalab.support.Experiment;
import kafkalab.support.GroupMode;
import kafkalab.support.Lab;
import kafkalab.support.Observation;
import kafkalab.support.Polling;
import kafkalab.support.console.Narrator;
import kafkalab.support.console.Table;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/** Reads the consumer's own metrics, to see who asks whom for records. */
public record Pull(GroupMode mode) implements Experiment<Pull.Result> {
    private static final int RECORD_BYTES = 100_000;
    private static final int SHORT_WAIT_MS = 100;
    private static final int LONG_WAIT_MS = 25_000;
    private static final int IDLE_FETCHES = 3;

    @Override
    public String name() {
        return "pull";
    }

    @Override
    public String question() {
        return "Does the broker push records to a consumer? And what does an idle consumer do?";
    }

    @Override
    public Result run(Lab lab) {
        var partition = new TopicPartition(lab.topic("orders", 1), 0);
        try (var consumer = consumer(lab, SHORT_WAIT_MS)) {
            consumer.assign(List.of(partition));
            consumer.position(partition); // Connects to the broker, which could now push if it ever did.
            lab.send(List.of(new ProducerRecord<>(partition.topic(), "x".repeat(RECORD_BYTES))));
            consumer.endOffsets(List.of(partition)); // Reads that connection, and so whatever was pushed down it.
            Traffic beforePoll = traffic(consumer);

            Polling.nextBatch(() -> consumer.poll(TIMEOUT));
            return idleBesideALongWait(lab, consumer, partition, beforePoll);
        }
    }

    /** The second consumer's fetch stays at the broker for as long as the first takes to get several empty answers. */
    private Result idleBesideALongWait(
            Lab lab, KafkaConsumer<String, String> consumer, TopicPartition partition, Traffic beforePoll) {
        Traffic afterPoll = traffic(consumer);
        var patient = consumer(lab, LONG_WAIT_MS);
        try {
            patient.assign(List.of(partition));
            patient.seek(partition, 1);
            patient.endOffsets(List.of(partition));
            long requests = metric(patient, "request-total");
            Polling.until(
                    "a fetch request", () -> metric(patient, "request-total") > requests, () -> patient.poll(TIMEOUT));
            Polling.until(
                    "some empty fetches",
                    () -> traffic(consumer).fetches() >= afterPoll.fetches() + IDLE_FETCHES,
                    () -> {
                        patient.poll(TIMEOUT);
                        return consumer.poll(TIMEOUT);
                    });
            Traffic idle = traffic(consumer);
            Traffic patientIdle = traffic(patient);

            lab.send(List.of(new ProducerRecord<>(partition.topic(), "news")));
            Polling.nextBatch(() -> patient.poll(TIMEOUT));
            return new Result(beforePoll, afterPoll, idle, patientIdle, traffic(patient));
        } finally {
            patient.close(CloseOptions.timeout(Duration.ZERO)); // Or it would wait for its next fetch to end.
        }
    }

    private KafkaConsumer<String, String> consumer(Lab lab, int fetchWaitMs) {
        return new KafkaConsumer<>(lab.consumerSettings()
                .mode(mode)
                .with(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, fetchWaitMs)
                .toMap());
    }

    private static Traffic traffic(KafkaConsumer<?, ?> consumer) {
        return new Traffic(metric(consumer, "fetch-total"), metric(consumer, "incoming-byte-total"));
    }

    /** The whole consumer's value, whose only tag is the client id. Those for a topic or a broker have one more. */
    private static long metric(KafkaConsumer<?, ?> consumer, String name) {
        return consumer.metrics().entrySet().stream()
                .filter(each -> each.getKey().name().equals(name)
                        && each.getKey().tags().size() == 1)
                .mapToLong(each -> ((Number) each.getValue().metricValue()).longValue())
                .sum();
    }

    /** Totals since the consumer started. A fetch counts once the broker has answered it. */
    public record Traffic(long fetches, long bytes) {}

    /** The totals of the consumer with the short wait at three moments, and of the one with the long wait at two. */
    public record Result(Traffic beforePoll, Traffic afterPoll, Traffic idle, Traffic patientIdle, Traffic patientFed)
            implements Observation {
        @Override
        public void narrate(Narrator out) {
            out.table(new Table("fetch.max.wait.ms", "moment", "fetches answered", "bytes received")
                    .row(SHORT_WAIT_MS, "a record is sent, no poll yet", beforePoll.fetches(), beforePoll.bytes())
                    .row(SHORT_WAIT_MS, "after polling", afterPoll.fetches(), afterPoll.bytes())
                    .row(SHORT_WAIT_MS, "after polling an idle topic", idle.fetches(), idle.bytes())
                    .row(LONG_WAIT_MS, "after polling it for as long", patientIdle.fetches(), patientIdle.bytes())
                    .row(LONG_WAIT_MS, "after the next record is sent", patientFed.fetches(), patientFed.bytes()));
            out.answer(
                    "The record of %,d bytes came %s. Idle, the short wait got %d empty answers, and the long wait got %d.",
                    RECORD_BYTES,
                    beforePoll.bytes() < RECORD_BYTES ? "only when it was asked for" : "unasked",
                    idle.fetches() - afterPoll.fetches(),
                    patientIdle.fetches());
        }
    }
}
